package stage

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Scene is everything about a table, but for the focus, that a viewer needs to
// draw it. All viewers share one, so nobody may change it.
type Scene struct {
	Summary
	Stamp Stamp
	At    time.Time // when the table's times were read
	Picture

	Seats    [2]SeatScene
	Awaited  pb.Side // whose input the game waits for
	Advancer pb.Side // whose OK rolls or hands over
	Choosing
	Aftermath

	Study *review.Study // nil unless this is a review
	// Delayed is what spectators see in place of this scene, while a broadcast delay keeps them behind.
	Delayed *Scene
}

// For returns the scene that a player may see, who need not have a seat.
func (s *Scene) For(player string) *Scene {
	if s.Delayed == nil || s.Plays(player) {
		return s
	}
	return s.Delayed
}

// AgeMs returns how long ago the table's times were read.
func (s *Scene) AgeMs(now time.Time) uint32 { return uint32(max(now.Sub(s.At), 0).Milliseconds()) }

// Choosing is what the mover can choose from now.
type Choosing struct {
	Choices     []*pb.Choice // as everyone sees them
	Steering    []*pb.Choice // the same with the arrows' targets, for the mover
	Options     []string
	CanBack     bool // Back has a choice to undo
	AutoPending bool
	Flipped     bool      // for the mover
	Hint        text.Text // the action that the mover has been advised to play
}

// Aftermath is what follows a game's end.
type Aftermath struct {
	Settled *stored.Settled
	Rematch bool // one has been agreed
	// Next is the agreed rematch. A room of release 1 leaves it nil, and its viewers create the game.
	Next *NextGame
	// TurnedDown says that the game ended because its invitation was declined.
	TurnedDown bool
}

// NextGame is a rematch that the room creates. Both fields are empty until it has tried.
type NextGame struct {
	ID      string      // set once the game exists
	Refusal *pb.Refusal // why the last attempt failed
}

// SeatScene is what one seat may do.
type SeatScene struct {
	Player    string
	Offers    []pb.OfferKind
	Declined  pb.OfferKind // an offer of its own that was just turned down
	Claim     bool
	Rolled    bool
	WantsSeed bool
	MayHint   bool
	Said      Phrase // lately
	// TimeGivenBack is the side whose clock an outage stopped, while that is news to this seat.
	TimeGivenBack pb.Side
}

// Seat returns side's part of the scene.
func (s *Scene) Seat(side pb.Side) *SeatScene { return &s.Seats[side-games.White] }

// Player returns who sits at side.
func (s *Scene) Player(side pb.Side) *pb.Player {
	if side == games.Black {
		return s.Table.GetBlack()
	}
	return s.Table.GetWhite()
}

// Plays reports whether a player has a seat.
func (s *Scene) Plays(player string) bool {
	return player != "" && (player == s.Seats[0].Player || player == s.Seats[1].Player)
}

// May reports whether the seat can make that offer now.
func (s *SeatScene) May(kind pb.OfferKind) bool { return slices.Contains(s.Offers, kind) }

// outlookFor returns the outlook if a player may see it.
func (s *Scene) outlookFor(player string) *Outlook {
	if s.Outlook == nil || s.Plays(player) || s.Setup.Competitive() { // a room of release 1 judges any game
		return nil
	}
	return s.Outlook
}

// Paused returns a copy of the scene that says so, with its clocks and countdowns stopped.
func (s *Scene) Paused(now time.Time) *Scene {
	paused := *s
	paused.At, paused.Table = now, proto.CloneOf(s.Table)
	paused.Table.Paused, paused.Table.AbortInMs = true, nil
	for _, side := range games.Sides {
		player := paused.Player(side)
		player.ClaimInMs = nil
		if clock := player.GetClock(); clock.GetRunning() {
			clock.LeftMs -= min(clock.GetLeftMs(), s.AgeMs(now))
			clock.Running = false
		}
	}
	if s.Delayed != nil {
		paused.Delayed = s.Delayed.Paused(now)
	}
	paused.Encode()
	return &paused
}
