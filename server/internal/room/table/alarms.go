package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

type alarmKind uint8

const (
	noAlarm alarmKind = iota
	pressAlarm
	advanceAlarm
	botAlarm
	flagAlarm
	releaseAlarm
	overdueAlarm
	abortAlarm
)

// Alarm asks to have Ring called at a time. It names the state that it was set
// for, and does nothing in any other. The zero Alarm asks for nothing.
type Alarm struct {
	At      time.Time
	kind    alarmKind
	side    pb.Side
	epoch   uint32
	context uint32 // changes with the position and with the piece in hand
}

// Alarm returns the table's next alarm.
func (t *Table) Alarm() Alarm {
	var next Alarm
	consider := func(kind alarmKind, side pb.Side, at time.Time) {
		if kind != noAlarm && (next.kind == noAlarm || at.Before(next.At)) {
			next = Alarm{At: at, kind: kind, side: side, epoch: t.Stamp.Epoch, context: t.Stamp.Context}
		}
	}
	if t.result != nil {
		return next
	}
	// The wait for a flag is for inputs on the network, not for steps made here.
	if kind, at := t.automaticStep(); !t.outOfTime(t.clockSide(), at) {
		consider(kind, games.Nobody, at)
	}
	if at := t.steppedAt.Add(stepPause); t.botReady() && !t.outOfTime(t.clockSide(), at) {
		consider(botAlarm, games.Nobody, at)
	}
	if side := t.clockSide(); side != games.Nobody {
		consider(flagAlarm, side, t.clocks.flagTime(side))
	}
	if t.clocks.held() && t.underWay() {
		consider(releaseAlarm, games.Nobody, t.clocks.holdUntil)
	}
	for _, side := range games.Sides {
		if s := t.seat(side); t.away(side) && !s.overdue {
			consider(overdueAlarm, side, s.since.Add(claimAfter))
		}
	}
	if at, ok := t.abortTime(); ok {
		consider(abortAlarm, games.Nobody, at)
	}
	return next
}

// Ring carries out an alarm, or returns the events that will.
func (t *Table) Ring(alarm Alarm, now time.Time) (events []*stored.Event, err error) {
	if alarm != t.Alarm() {
		return nil, nil
	}
	switch alarm.kind {
	case noAlarm:
	case pressAlarm:
		events, err = t.pressAutomatically(now)
	case advanceAlarm:
		events, err = t.advance()
	case botAlarm:
		events, err = t.botStep()
	case flagAlarm:
		events = t.concede(alarm.side, pb.Ending_ENDING_TIMEOUT)
	case releaseAlarm:
		t.clocks.release(now)
		t.Redraw()
	case overdueAlarm:
		t.seat(alarm.side).overdue = true
		t.Redraw()
	case abortAlarm:
		events = ended(games.Nobody, pb.Ending_ENDING_ABORTED)
	}
	return t.sign(events, now, 0), err
}

// Busy reports whether the game moves on with nobody there, so that its room must stay loaded.
func (t *Table) Busy() bool {
	if t.result != nil {
		return t.settled == nil
	}
	_, thinking := t.Question()
	timed := t.clocks.control != nil && t.online() && t.underWay()
	return thinking || t.botReady() || timed || t.clockSide() != games.Nobody
}
