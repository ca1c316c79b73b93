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
	side := t.match.sideOf(c.Player)
	if c.Verb == stage.Sit || c.Verb == stage.SitAt {
		events, err := t.referee.sit(side, c)
		return t.sign(events, now, 0), err
	}
	if c.Verb == stage.Abort {
		events, err := t.referee.abort()
		return t.sign(events, now, 0), err
	}
	if c.Verb == stage.TurnDown {
		events, err := t.referee.turnDown(c.Player)
		return t.sign(events, now, 0), err
	}
	if side == games.Nobody {
		return nil, stage.ErrSpectator
	}
	var lag time.Duration
	if side == t.clocks.runningSide() {
		lag = min(max(c.Lag, 0), maxLagCredit)
	}
	if t.clocks.outOfTime(side, now.Add(-lag)) {
		return t.sign(t.referee.concede(side, pb.Ending_ENDING_TIMEOUT), now, 0), stage.ErrNotNow
	}
	if c.Verb <= stage.Play && t.surface.Stamp.Stale(c.Seen, c.Verb >= stage.OK) {
		return nil, text.ErrStale
	}

	events, err := t.decide(side, c, now)
	switch {
	case err != nil || c.Seq == 0:
	case len(events) == 0:
		t.match.noteInput(side, c.Run, c.Seq)
	default:
		events[0].Sender = &stored.Sender{Side: side, Run: c.Run, Seq: c.Seq}
	}
	return t.sign(events, now, lag), err
}

func (t *Table) decide(side pb.Side, c stage.Command, now time.Time) ([]*stored.Event, error) {
	switch c.Verb {
	case stage.Arrow:
		return nil, t.focus.arrow(side, c.Direction, c.Repeat)
	case stage.Back:
		return nil, t.focus.back(side)
	case stage.OK:
		return t.ok(side, now)
	case stage.PointSquare, stage.PointOption:
		return t.point(side, c, now)
	case stage.Play:
		if err := t.focus.checkChoosing(side); err != nil {
			return nil, err
		}
		return t.referee.act(c.Text)
	case stage.Menu:
		t.focus.menu(side)
		return nil, nil
	case stage.Restore:
		return nil, t.focus.restore(side, c.Seen, c.Focus)
	case stage.Seed:
		return t.referee.seed(c.Player, c.Commitment, c.Text)
	case stage.Resign:
		return t.referee.resign(side)
	case stage.Hint:
		return nil, t.planner.askForHint(side)
	case stage.Say:
		return nil, t.say(side, c.Option, now)
	case stage.Discard:
		return t.referee.discard()
	case stage.Claim:
		return t.referee.claim(side)
	case stage.Offer:
		return t.offers.propose(side, c.Kind)
	case stage.Accept, stage.Decline:
		return t.offers.answer(side, c.Kind, c.Verb == stage.Accept)
	default:
		return nil, text.ErrMalformed
	}
}

// sign dates a batch of events, and marks an action that follows a hint. A batch that
// is part of the play also records the clocks, as they stood when its sender acted.
func (t *Table) sign(events []*stored.Event, now time.Time, lag time.Duration) []*stored.Event {
	for _, event := range events {
		event.UnixMs = now.UnixMilli()
		t.planner.markHinted(event.GetActed())
	}
	if len(events) > 0 && t.match.underWay() && events[len(events)-1].GetSeeded() == nil {
		events[0].Clocks = t.clocks.read(now.Add(-lag))
	}
	return events
}

// blockedGuard keeps a quick second OK from dismissing an empty roll unseen.
const blockedGuard = 700 * time.Millisecond

func (t *Table) ok(side pb.Side, now time.Time) ([]*stored.Event, error) {
	phase := t.match.phase()
	switch {
	case phase == pb.Phase_PHASE_MOVE:
		return t.choose(side)
	case !t.match.underWay():
		return nil, stage.ErrNotNow
	case side != t.match.advancer():
		return nil, stage.ErrNotYourTurn
	case phase == pb.Phase_PHASE_BLOCKED && now.Sub(t.match.steppedAt) < blockedGuard:
		return nil, nil
	default:
		return t.referee.advance()
	}
}

func (t *Table) choose(side pb.Side) ([]*stored.Event, error) {
	if err := t.focus.checkChoosing(side); err != nil {
		return nil, err
	}
	if move := t.surface.Choose(); move != "" {
		return t.referee.act(move)
	}
	return nil, nil
}

// point moves the focus to what was clicked and chooses it. A click anywhere
// else puts the piece down.
func (t *Table) point(side pb.Side, c stage.Command, now time.Time) ([]*stored.Event, error) {
	if t.surface.Entry == nil {
		return t.ok(side, now)
	}
	if err := t.focus.checkChoosing(side); err != nil {
		return nil, err
	}
	if hit, err := t.surface.Aim(c); err != nil {
		return nil, err
	} else if !hit {
		return nil, t.focus.back(side)
	}
	return t.choose(side)
}
