package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// alarmKind is the Kind of an alarm.
type alarmKind = uint8

const (
	noAlarm alarmKind = iota
	pressAlarm
	advanceAlarm
	botAlarm
	flagAlarm
	releaseAlarm
	overdueAlarm
	abortAlarm
	expectedAlarm
	broadcastAlarm // a delayed table's own
)

// schedule knows what a table does unasked, and when.
type schedule struct {
	match   *match
	surface *stage.Surface
	focus   *focus
	offers  *offers
	referee *referee
	clocks  *clocks
	planner *planner
}

// next returns the earliest of the things that are due.
func (s *schedule) next() reducer.Alarm {
	var next reducer.Alarm
	consider := func(kind alarmKind, side pb.Side, at time.Time) {
		if kind != noAlarm && (next.Kind == noAlarm || at.Before(next.At)) {
			next = reducer.Alarm{At: at, Kind: kind, Side: side, Epoch: s.surface.Stamp.Epoch, Context: s.surface.Stamp.Context}
		}
	}
	for _, side := range games.Sides {
		if seat := s.match.seat(side); seat.expected() {
			consider(expectedAlarm, side, seat.expectedUntil)
		}
	}
	if s.match.result != nil {
		return next
	}
	// A flag falls late to allow for a player's lag. Automatic steps and bots get no such grace.
	if kind, at := s.automaticStep(); !s.clocks.outOfTime(s.clocks.runningSide(), at) {
		consider(kind, games.Nobody, at)
	}
	if at := s.match.steppedAt.Add(stepPause); s.planner.botReady() && !s.clocks.outOfTime(s.clocks.runningSide(), at) {
		consider(botAlarm, games.Nobody, at)
	}
	if side := s.clocks.runningSide(); side != games.Nobody {
		consider(flagAlarm, side, s.clocks.flagTime(side))
	}
	if s.clocks.held() && s.match.underWay() {
		consider(releaseAlarm, games.Nobody, s.clocks.holdUntil)
	}
	for _, side := range games.Sides {
		if seat := s.match.seat(side); s.match.away(side) && !seat.overdue {
			consider(overdueAlarm, side, seat.since.Add(claimAfter))
		}
	}
	if at, ok := s.match.abortTime(); ok {
		consider(abortAlarm, games.Nobody, at)
	}
	return next
}

// ring carries out an alarm, or returns the events that will.
func (t *Table) ring(alarm reducer.Alarm, now time.Time) (events []*stored.Event, err error) {
	if alarm != t.schedule.next() {
		return nil, nil
	}
	switch alarm.Kind {
	case noAlarm:
	case pressAlarm:
		events, err = t.schedule.pressAutomatically(now)
	case advanceAlarm:
		events, err = t.referee.advance()
	case botAlarm:
		events, err = t.planner.botStep()
	case flagAlarm:
		events = t.referee.concede(alarm.Side, pb.Ending_ENDING_TIMEOUT)
	case releaseAlarm:
		t.clocks.release(now)
		t.surface.Redraw()
	case overdueAlarm:
		t.match.seat(alarm.Side).overdue = true
		t.surface.Redraw()
	case expectedAlarm:
		t.drop(t.match.seat(alarm.Side).occupant.Player(), now)
	case abortAlarm:
		events = t.referee.abortFor(t.match.game.Mover())
	}
	return t.sign(events, now, 0), err
}
