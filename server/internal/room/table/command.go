package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Decide carries out a command, or returns the events that will. It can return
// both events and an error: the command came too late, and the flag has fallen.
func (t *Table) Decide(c stage.Command, now time.Time) ([]*stored.Event, error) {
	side := t.sideOf(c.Player)
	if c.Verb == stage.Sit {
		events, err := t.sit(side, c.Occupant)
		return t.sign(events, now, 0), err
	}
	if c.Verb == stage.Abort {
		events, err := t.abort()
		return t.sign(events, now, 0), err
	}
	if side == games.Nobody {
		return nil, stage.ErrSpectator
	}
	var lag time.Duration
	if side == t.clockSide() {
		lag = min(max(c.Lag, 0), maxLagCredit)
	}
	if t.outOfTime(side, now.Add(-lag)) {
		return t.sign(t.concede(side, pb.Ending_ENDING_TIMEOUT), now, 0), stage.ErrNotNow
	}
	if c.Verb <= stage.Play && t.Stamp.Stale(c.Seen, c.Verb >= stage.OK) {
		return nil, text.ErrStale
	}

	events, err := t.decide(side, c, now)
	switch {
	case err != nil || c.Seq == 0:
	case len(events) == 0:
		t.noteInput(side, c.Run, c.Seq)
	default:
		events[0].Sender = &stored.Sender{Side: side, Run: c.Run, Seq: c.Seq}
	}
	return t.sign(events, now, lag), err
}

func (t *Table) decide(side pb.Side, c stage.Command, now time.Time) ([]*stored.Event, error) {
	switch c.Verb {
	case stage.Arrow:
		return nil, t.arrow(side, c.Direction, c.Repeat)
	case stage.Back:
		return nil, t.back(side)
	case stage.OK:
		return t.ok(side, now)
	case stage.PointSquare, stage.PointOption:
		return t.point(side, c, now)
	case stage.Play:
		if err := t.checkChoosing(side); err != nil {
			return nil, err
		}
		return t.act(c.Text)
	case stage.Menu:
		t.menu(side)
		return nil, nil
	case stage.Restore:
		return nil, t.restore(side, c.Seen, c.Focus)
	case stage.Seed:
		return t.seed(c.Player, c.Commitment, c.Text)
	case stage.Resign:
		return t.resign(side)
	case stage.Hint:
		return nil, t.askForHint(side)
	case stage.Discard:
		return t.discard()
	case stage.Claim:
		return t.claim(side)
	case stage.Offer:
		return t.propose(side, c.Kind)
	case stage.Accept, stage.Decline:
		return t.answer(side, c.Kind, c.Verb == stage.Accept)
	default:
		return nil, text.ErrMalformed
	}
}

// sign dates a batch of events. A batch that is part of the play also records
// the clocks, as they stood when its sender acted.
func (t *Table) sign(events []*stored.Event, now time.Time, lag time.Duration) []*stored.Event {
	for _, event := range events {
		event.UnixMs = now.UnixMilli()
	}
	if len(events) > 0 && t.underWay() && events[len(events)-1].GetSeeded() == nil {
		events[0].Clocks = t.readClocks(now.Add(-lag))
	}
	return events
}
