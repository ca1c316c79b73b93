package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// match is the state of play, which every other part of a table reads.
type match struct {
	terms
	startedAt time.Time // zero until the game has been under way

	seats   [2]seat
	game    games.Game
	canAct  bool // the mover has an action to choose
	history history
	offer   *pb.Offer // not yet answered

	result    *pb.Result
	endedAt   time.Time
	steppedAt time.Time // the last step that viewers saw; pauses are timed from it
}

// history is what viewers still see of the turns so far.
type history struct {
	turn          uint32
	actions       uint32
	actedThisTurn bool
	dice          []*pb.Die
	diceSide      pb.Side
	lastActions   []*pb.Action
	spoken        []text.Text // the words of each of those
	trail         trail
}

func (m *match) phase() pb.Phase {
	switch {
	case m.result != nil:
		return pb.Phase_PHASE_OVER
	case m.openSeat() != games.Nobody:
		return pb.Phase_PHASE_WAITING
	case m.game.NeedsRoll():
		return pb.Phase_PHASE_ROLL
	case m.canAct:
		return pb.Phase_PHASE_MOVE
	case m.history.actedThisTurn:
		return pb.Phase_PHASE_HANDOFF
	default:
		return pb.Phase_PHASE_BLOCKED
	}
}

// underWay reports whether both seats are filled and the game is not over.
func (m *match) underWay() bool { return m.result == nil && m.openSeat() == games.Nobody }

func (m *match) hasDice() bool { return m.game.HasDice() }

// advancer returns the side whose OK rolls or hands over now, if any does.
func (m *match) advancer() pb.Side {
	mover := m.game.Mover()
	switch phase := m.phase(); {
	case m.awaited() != mover:
		return games.Nobody
	case phase == pb.Phase_PHASE_ROLL && !m.mover().isBot():
		return mover
	case m.online() || phase != pb.Phase_PHASE_HANDOFF && phase != pb.Phase_PHASE_BLOCKED:
		return games.Nobody
	case m.mover().isBot():
		return games.Other(mover)
	default:
		return mover
	}
}

func (m *match) bothRolled() bool { return m.seats[0].rolled && m.seats[1].rolled }

// forgetOutage stops telling the connected players that time was given back.
func (m *match) forgetOutage() {
	for i := range m.seats {
		if s := &m.seats[i]; s.connected {
			s.timeGivenBack = games.Nobody
		}
	}
}
