package table

import (
	"errors"
	"fmt"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	maxInitialSeconds   = 3 * 60 * 60
	maxIncrementSeconds = 60
	maxPositionBytes    = 256
)

var (
	errTimeControl = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.time_control")
	errDelay       = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.broadcast_delay")
)

// Check refuses a draft that cannot be played.
func Check(library games.Library, d stage.Draft) error {
	if c := d.Setup.GetTimeControl(); c != nil {
		if c.GetInitialSeconds() == 0 || c.GetInitialSeconds() > maxInitialSeconds || c.GetIncrementSeconds() > maxIncrementSeconds {
			return errTimeControl
		}
	}
	if d.Setup.BroadcastDelay() > stored.MaxBroadcastDelay {
		return errDelay
	}
	if len(d.Setup.GetPosition()) > maxPositionBytes {
		return badPosition(fmt.Sprintf("it is longer than %d bytes", maxPositionBytes))
	}
	game, err := library.Start(d.Setup)
	switch {
	case errors.Is(err, games.ErrMissing):
		return err
	case errors.Is(err, games.ErrFailed):
		return errors.New(err.Error()) // a refusal would not be logged
	case err != nil:
		return badPosition(err.Error())
	case game.Result() != nil:
		return badPosition("the game is already over")
	default:
		return nil
	}
}

func badPosition(cause string) error {
	return text.Refuse(pb.Reason_REASON_BAD_POSITION, "refusal.bad_position", cause)
}

// Opening returns the first events of the game's log.
func Opening(d stage.Draft, secret []byte, code string, now time.Time) []*stored.Event {
	created := &stored.Created{Format: Format, Setup: d.Setup, Secret: secret, Code: code, WatchCode: d.WatchCode, Invited: d.Invited, Booking: d.Booking}
	events := []*stored.Event{{UnixMs: now.UnixMilli(), Kind: &stored.Event_Created{Created: created}}}
	for i, occupant := range []*stored.Occupant{d.White, d.Black} {
		if occupant != nil {
			events = append(events, seated(games.Sides[i], occupant))
		}
	}
	return events
}
