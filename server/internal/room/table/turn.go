package table

import (
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// blockedGuard keeps a quick second OK from dismissing an empty roll unseen.
const blockedGuard = 700 * time.Millisecond

// history is what viewers still see of the turns so far.
type history struct {
	turn          uint32
	actions       uint32
	actedThisTurn bool
	dice          []*pb.Die
	diceSide      pb.Side
	lastActions   []*pb.Action
}

func (t *Table) ok(side pb.Side, now time.Time) ([]*stored.Event, error) {
	phase := t.phase()
	switch {
	case phase == pb.Phase_PHASE_MOVE:
		return t.choose(side)
	case !t.underWay() || t.lesson():
		return nil, stage.ErrNotNow
	case side != t.advancer():
		return nil, stage.ErrNotYourTurn
	case phase == pb.Phase_PHASE_BLOCKED && now.Sub(t.steppedAt) < blockedGuard:
		return nil, nil
	default:
		return t.advance()
	}
}

// advancer returns the side whose OK rolls or hands over now, if any does.
func (t *Table) advancer() pb.Side {
	mover := t.game.Mover()
	switch phase := t.phase(); {
	case t.awaited() != mover || t.lesson():
		return games.Nobody
	case phase == pb.Phase_PHASE_ROLL && !t.mover().isBot():
		return mover
	case t.online() || phase != pb.Phase_PHASE_HANDOFF && phase != pb.Phase_PHASE_BLOCKED:
		return games.Nobody
	case t.mover().isBot():
		return games.Other(mover)
	default:
		return mover
	}
}

// advance rolls, or hands the turn over. If the next to roll holds the remote
// that did so, it also rolls for them, unless they could double first.
func (t *Table) advance() ([]*stored.Event, error) {
	if t.game.NeedsRoll() {
		return t.roll(), nil
	}
	next, err := t.game.Pass()
	if err != nil {
		return nil, err
	}
	events := []*stored.Event{passed()}
	if next.Result() == nil && next.NeedsRoll() && !t.online() && !t.seat(next.Mover()).isBot() && !t.holdsCube(next.Mover()) {
		events = append(events, t.roll()...)
	}
	return events, nil
}

// act plays a move. Online, for a bot and without dice, a turn that it completes passes by itself.
func (t *Table) act(name string) ([]*stored.Event, error) {
	next, action, err := t.game.Play(name)
	if errors.Is(err, games.ErrFailed) {
		return nil, err
	} else if err != nil {
		return nil, stage.ErrIllegal
	}
	events := []*stored.Event{{Kind: &stored.Event_Acted{Acted: &stored.Acted{Action: action.GetName()}}}}
	if next.Result() == nil && games.Dead(next) {
		return append(events, ended(games.Nobody, pb.Ending_ENDING_NO_PROGRESS)...), nil
	}
	if (t.online() || t.mover().isBot() || !t.hasDice()) && next.Result() == nil && len(next.Moves()) == 0 {
		events = append(events, passed())
	}
	return events, nil
}

func passed() *stored.Event {
	return &stored.Event{Kind: &stored.Event_Passed{Passed: &stored.Passed{}}}
}

func (t *Table) applyRolled(faces []byte, now time.Time) (err error) {
	if t.game, err = t.game.Roll(faces); err != nil {
		return err
	}
	t.playOn()
	t.beginTurn(now)
	return nil
}

// beginTurn follows a roll or, in a game without dice, the turn before.
func (t *Table) beginTurn(now time.Time) {
	t.history.turn++
	t.history.actedThisTurn = false
	t.history.diceSide = t.game.Mover()
	t.clocks.since = now
	t.played(now)
	if len(t.history.dice) > 0 { // they may have come with the position
		t.mover().rolled = true
	}
	if t.Entry == nil {
		t.clocks.refundTurn(t.game.Mover())
	}
}

func (t *Table) applyActed(name string, now time.Time) error {
	next, action, err := t.game.Play(name)
	if err != nil {
		return err
	}
	if !t.history.actedThisTurn {
		t.history.lastActions = nil
	}
	t.history.lastActions = append(t.history.lastActions, action)
	t.history.actedThisTurn = true
	t.history.actions++
	t.leaveCursor(action.GetSlides()[0].GetTo())
	if len(t.plan) > 0 && t.plan[0] == name {
		t.plan = t.plan[1:]
	} else {
		t.plan = nil
	}
	t.mover().rolled, t.mover().timeGivenBack = true, games.Nobody
	t.playOn()
	t.game, t.result = next, next.Result()
	t.played(now)
	t.showHint()
	return nil
}

// played follows every roll and action.
func (t *Table) played(now time.Time) {
	t.history.dice = t.game.Dice()
	t.placeCursor()
	t.step(now)
}

func (t *Table) applyPassed(now time.Time) (err error) {
	t.clocks.endTurn(t.game.Mover())
	if t.game, err = t.game.Pass(); err != nil {
		return err
	}
	t.result, t.plan = t.game.Result(), nil
	t.forgetOutage()
	t.step(now)
	if t.result == nil && !t.game.NeedsRoll() {
		t.beginTurn(now)
	}
	return nil
}
