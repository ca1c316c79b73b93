package table

import (
	"errors"
	"fmt"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Apply plays the next event of the log. After an error the table is unusable.
func (t *Table) Apply(event *stored.Event, now time.Time) error {
	t.surface.Stamp.Position++
	t.surface.Redraw()
	if err := t.apply(event, now); err != nil {
		return fmt.Errorf("event %d: %w", t.surface.Stamp.Position, err)
	}
	if event.GetSeeded() == nil { // a seed leaves the clocks as they are
		t.clocks.lastPlay, t.clocks.spent = reducer.Landmark{Position: t.surface.Stamp.Position, UnixMs: event.GetUnixMs()}, 0
	}
	if sender := event.GetSender(); sender != nil {
		t.match.noteInput(sender.GetSide(), sender.GetRun(), sender.GetSeq())
	}
	if t.match.startedAt.IsZero() && t.match.underWay() { // the seats of an opening have no date of their own
		t.match.startedAt = time.UnixMilli(max(event.GetUnixMs(), t.match.createdAt.UnixMilli()))
	}
	if t.match.result != nil && t.match.endedAt.IsZero() {
		t.match.endedAt = time.UnixMilli(event.GetUnixMs())
		t.match.offer, t.surface.Entry, t.match.canAct = nil, nil, false
		t.step(now)
	}
	t.clocks.resume(now)
	return nil
}

func (t *Table) apply(event *stored.Event, now time.Time) error {
	if err := t.match.checkEvent(event); err != nil {
		return err
	}
	t.clocks.set(event.GetClocks(), now)
	switch kind := event.GetKind().(type) {
	case *stored.Event_Created:
		return t.applyCreated(kind.Created, time.UnixMilli(event.GetUnixMs()))
	case *stored.Event_Seated:
		t.applySeated(kind.Seated, now)
	case *stored.Event_Seeded:
		t.match.seat(kind.Seeded.GetSide()).seed = kind.Seeded
	case *stored.Event_Rolled:
		return t.applyRolled(kind.Rolled.GetFaces(), now)
	case *stored.Event_Acted:
		t.planner.hinted = t.planner.hinted || kind.Acted.GetHinted()
		return t.applyActed(kind.Acted.GetAction(), now)
	case *stored.Event_Passed:
		return t.applyPassed(now)
	case *stored.Event_Offered:
		t.applyOffered(kind.Offered, now)
	case *stored.Event_Answered:
		t.applyAnswered(kind.Answered.GetAccepted(), now)
	case *stored.Event_Ended:
		t.match.result, t.errands.turnedDown = kind.Ended, event.GetTurnedDown()
	case *stored.Event_Settled:
		t.errands.settled = kind.Settled
	default:
		return errors.New("its kind is unknown to this release")
	}
	return nil
}

// step records a change in what keys mean, which makes earlier keys stale.
func (t *Table) step(now time.Time) {
	t.surface.MeaningChanged()
	t.match.steppedAt = now
}

func (t *Table) applyCreated(created *stored.Created, at time.Time) (err error) {
	if created.GetFormat() > Format {
		return fmt.Errorf("the log has format %d, and this release reads up to %d", created.GetFormat(), Format)
	}
	t.match.created, t.match.setup, t.match.createdAt = created, created.GetSetup(), at
	if t.match.game, err = t.library.Start(t.match.setup); err != nil {
		return err
	}
	t.painter.chart.game = t.match.game
	t.clocks.reset(t.match.setup.GetTimeControl())
	if t.match.setup.GetDoubling() {
		t.offers.cube = &pb.Cube{Value: 1}
	}
	return nil
}

func (t *Table) applySeated(event *stored.Seated, now time.Time) {
	t.match.seat(event.GetSide()).occupant = event.GetOccupant()
	t.step(now)
	if !t.match.underWay() {
		return
	}
	for i := range t.match.seats {
		t.match.seats[i].since = now
	}
	if !t.match.game.NeedsRoll() {
		t.beginTurn(now)
	}
}

func (t *Table) applyRolled(faces []byte, now time.Time) (err error) {
	if t.match.game, err = t.match.game.Roll(faces); err != nil {
		return err
	}
	t.match.history.trail.add(rollStep, string(faces))
	t.offers.playOn()
	t.beginTurn(now)
	return nil
}

// beginTurn follows a roll or, in a game without dice, the turn before.
func (t *Table) beginTurn(now time.Time) {
	t.match.history.turn++
	t.match.history.actedThisTurn = false
	t.match.history.diceSide = t.match.game.Mover()
	t.clocks.since = now
	t.played(now)
	if len(t.match.history.dice) > 0 { // they may have come with the position
		t.match.mover().rolled = true
	}
	if t.surface.Entry == nil {
		t.clocks.refundTurn(t.match.game.Mover())
	}
}

func (t *Table) applyActed(name string, now time.Time) error {
	next, action, err := t.match.game.Play(name)
	if err != nil {
		return err
	}
	if !t.match.history.actedThisTurn {
		t.match.history.lastActions, t.match.history.spoken = nil, nil
	}
	t.match.history.lastActions = append(t.match.history.lastActions, action.Action)
	t.match.history.spoken = append(t.match.history.spoken, action.Words)
	t.match.history.actedThisTurn = true
	t.match.history.actions++
	t.match.history.trail.add(actionStep, name)
	t.focus.leaveCursor(action.GetSlides()[0].GetTo())
	t.planner.follow(name)
	t.match.mover().rolled, t.match.mover().timeGivenBack = true, games.Nobody
	t.offers.playOn()
	t.match.game, t.match.result = next, next.Result()
	t.played(now)
	t.planner.showHint()
	return nil
}

// played follows every roll and action.
func (t *Table) played(now time.Time) {
	t.match.history.dice = t.match.game.Dice()
	t.focus.placeCursor()
	t.match.canAct = t.surface.Entry != nil
	t.step(now)
}

func (t *Table) applyPassed(now time.Time) (err error) {
	t.clocks.endTurn(t.match.game.Mover())
	if t.match.game, err = t.match.game.Pass(); err != nil {
		return err
	}
	t.match.result, t.planner.plan = t.match.game.Result(), nil
	t.match.history.trail.add(passStep, "")
	t.match.forgetOutage()
	t.offers.endTurn()
	t.step(now)
	if t.match.result == nil && !t.match.game.NeedsRoll() {
		t.beginTurn(now)
	}
	return nil
}

func (t *Table) applyOffered(offer *pb.Offer, now time.Time) {
	t.match.offer = offer
	counts := &t.match.seat(offer.GetBy()).offers
	counts.declined = 0
	counts.rematch = offer.GetKind() == stage.Rematch
	if offer.GetKind() == stage.Draw {
		counts.draws++
		counts.nextDrawTurn = t.match.history.turn + drawOfferGap
	}
	t.step(now)
}

func (t *Table) applyAnswered(accepted bool, now time.Time) {
	kind, by := t.match.offer.GetKind(), t.match.offer.GetBy()
	t.match.offer = nil
	switch {
	case kind == stage.Double && accepted:
		t.offers.cube = &pb.Cube{Value: t.offers.cube.GetValue() * 2, Owner: games.Other(by), JustTaken: true}
		t.clocks.turnStart = t.clocks.left
		t.step(now)
	case kind == stage.Double:
		t.match.result = &pb.Result{Winner: by, Ending: pb.Ending_ENDING_DOUBLE_DECLINED}
	case !accepted:
		t.match.seat(by).offers.declined = kind
		t.match.steppedAt = now // the game goes on after a pause, and no key is stale
	case kind == stage.Draw:
		t.match.result = &pb.Result{Ending: pb.Ending_ENDING_AGREED}
	default:
		t.offers.rematch = true
	}
}
