package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// How long an online game waits before it is aborted.
const (
	firstRollPatience = 10 * time.Minute
	quickRollPatience = 45 * time.Second
)

func (r *referee) resign(side pb.Side) ([]*stored.Event, error) {
	if r.match.result != nil {
		return nil, stage.ErrNotNow
	}
	return r.concede(side, pb.Ending_ENDING_RESIGNED), nil
}

// discard aborts a game that no other person is playing.
func (r *referee) discard() ([]*stored.Event, error) {
	if r.match.online() && r.match.underWay() {
		return nil, stage.ErrNotNow
	}
	return r.abort()
}

func (r *referee) abort() ([]*stored.Event, error) {
	if r.match.result != nil {
		return nil, stage.ErrNotNow
	}
	return ended(games.Nobody, pb.Ending_ENDING_ABORTED), nil
}

// concede ends the game against loser. Online, a player who never rolled loses nothing,
// unless they resign a tournament's game.
// A side that could never have won on the board gets only a draw.
func (r *referee) concede(loser pb.Side, ending pb.Ending) []*stored.Event {
	if r.match.online() && !r.match.seat(loser).rolled && (ending != pb.Ending_ENDING_RESIGNED || !r.match.inTournament()) {
		return r.abortFor(loser)
	}
	if !r.match.game.MayWin(games.Other(loser)) {
		return ended(games.Nobody, ending)
	}
	return ended(games.Other(loser), ending)
}

// abortFor ends a game that never got going, and names the side that did not play, if it had an opponent.
func (r *referee) abortFor(side pb.Side) []*stored.Event {
	events := ended(games.Nobody, pb.Ending_ENDING_ABORTED)
	if r.match.underWay() {
		events[0].GetEnded().NeverPlayed = side
	}
	return events
}

func ended(winner pb.Side, ending pb.Ending) []*stored.Event {
	return []*stored.Event{{Kind: &stored.Event_Ended{Ended: &pb.Result{Winner: winner, Ending: ending}}}}
}

// abortTime returns when a game that has not got going is given up.
func (m *match) abortTime() (time.Time, bool) {
	switch {
	case m.phase() == pb.Phase_PHASE_WAITING:
		return m.createdAt.Add(stage.OpenSeatPatience), true
	case !m.online() || m.mover().rolled:
		return time.Time{}, false
	case m.setup.GetRated() || len(m.setup.GetSoughtOn()) > 0 || m.inTournament():
		return m.steppedAt.Add(quickRollPatience), true
	default:
		return m.steppedAt.Add(firstRollPatience), true
	}
}

// How long a log is kept after its last event.
const (
	gameRetention  = 90 * 24 * time.Hour
	briefRetention = 24 * time.Hour
)

// Retention returns how long to keep the log once events have been added to it.
func (t *Table) Retention(events []*stored.Event) time.Duration {
	starts := len(events) > 0 && events[0].GetSeated() != nil && t.match.seat(games.Other(events[0].GetSeated().GetSide())).occupant != nil
	if t.match.lesson() || t.match.openSeat() != games.Nobody && !starts {
		return briefRetention
	}
	if t.match.result != nil {
		return t.resultRetention
	}
	return gameRetention
}

// KeepResultFor sets how long the log is kept once the game is over. Zero is for ever.
func (t *Table) KeepResultFor(keep time.Duration) { t.resultRetention = keep }
