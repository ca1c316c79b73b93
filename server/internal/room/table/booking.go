package table

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	errAnothersSeat = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.anothers_seat")
	errOtherSeat    = text.Refuse(pb.Reason_REASON_ALREADY_PLAYING, "refusal.other_seat")
)

// takeBookedSeat gives a player the seat whose code they have or, with no code, the
// one that names them. held is the side that they already have, if any.
func (m *match) takeBookedSeat(held pb.Side, c stage.Command) ([]*stored.Event, error) {
	named := m.booking().SideOf(c.Player)
	side := named
	if c.Verb == stage.SitAt {
		side = pb.Side(c.Option)
	}
	seat := m.booking().Seat(side)
	switch {
	case held != games.Nobody && (held == side || c.Verb == stage.Sit):
		return nil, nil
	case held != games.Nobody || named != games.Nobody && named != side:
		return nil, errOtherSeat
	case m.underWay():
		return nil, stage.ErrSeatsTaken
	case seat == nil || m.seat(side).occupant != nil || seat.GetPlayer() != "" && named != side:
		return nil, errAnothersSeat
	default:
		return []*stored.Event{seated(side, c.Occupant)}, nil
	}
}
