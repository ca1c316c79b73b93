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
	openSeatPatience  = time.Hour
	firstRollPatience = 10 * time.Minute
	ratedRollPatience = 45 * time.Second
)

func (t *Table) resign(side pb.Side) ([]*stored.Event, error) {
	if t.result != nil {
		return nil, stage.ErrNotNow
	}
	return t.concede(side, pb.Ending_ENDING_RESIGNED), nil
}

// discard aborts a game that no other person is playing.
func (t *Table) discard() ([]*stored.Event, error) {
	if t.online() && t.underWay() {
		return nil, stage.ErrNotNow
	}
	return t.abort()
}

func (t *Table) abort() ([]*stored.Event, error) {
	if t.result != nil {
		return nil, stage.ErrNotNow
	}
	return ended(games.Nobody, pb.Ending_ENDING_ABORTED), nil
}

// concede ends the game against loser. Online, a player who never rolled loses nothing.
// A side that could never have won on the board gets only a draw.
func (t *Table) concede(loser pb.Side, ending pb.Ending) []*stored.Event {
	if t.online() && !t.seat(loser).rolled {
		return ended(games.Nobody, pb.Ending_ENDING_ABORTED)
	}
	if !t.game.MayWin(games.Other(loser)) {
		return ended(games.Nobody, ending)
	}
	return ended(games.Other(loser), ending)
}

func ended(winner pb.Side, ending pb.Ending) []*stored.Event {
	return []*stored.Event{{Kind: &stored.Event_Ended{Ended: &pb.Result{Winner: winner, Ending: ending}}}}
}

// abortTime returns when a game that has not got going is given up.
func (t *Table) abortTime() (time.Time, bool) {
	switch {
	case t.phase() == pb.Phase_PHASE_WAITING:
		return t.createdAt.Add(openSeatPatience), true
	case !t.online() || t.mover().rolled:
		return time.Time{}, false
	case t.setup.GetRated():
		return t.steppedAt.Add(ratedRollPatience), true
	default:
		return t.steppedAt.Add(firstRollPatience), true
	}
}

// Summary describes the game as it stands.
func (t *Table) Summary() stage.Summary {
	return stage.Summary{
		Draft:    stage.Draft{Setup: t.setup, White: t.seats[0].occupant, Black: t.seats[1].occupant, WatchCode: t.created.GetWatchCode()},
		ID:       t.id,
		Code:     t.created.GetCode(),
		Audience: t.audience,
		Turn:     t.history.turn,
		Points:   t.cube.GetValue(),
		Result:   t.result,
		EndedAt:  t.endedAt,
	}
}

// Unsettled reports whether the game is over and its result has yet to reach the players' profiles.
func (t *Table) Unsettled() bool { return t.result != nil && t.settled == nil }

// Settle returns the event which records that it has.
func (t *Table) Settle(settled *stored.Settled, now time.Time) []*stored.Event {
	if !t.Unsettled() {
		return nil
	}
	return t.sign([]*stored.Event{{Kind: &stored.Event_Settled{Settled: settled}}}, now, 0)
}

// How long a log is kept after its last event.
const (
	gameRetention  = 90 * 24 * time.Hour
	briefRetention = 24 * time.Hour
)

// Retention returns how long to keep the log once events have been added to it.
func (t *Table) Retention(events []*stored.Event) time.Duration {
	starts := len(events) > 0 && events[0].GetSeated() != nil
	if t.lesson() || t.openSeat() != games.Nobody && !starts {
		return briefRetention
	}
	return gameRetention
}
