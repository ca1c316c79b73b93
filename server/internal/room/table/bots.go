package table

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Question asks a bot for the rest of its turn. Equal questions need one answer.
type Question struct {
	Game  games.Game
	Level string
	Asked stage.Revision
}

// Question returns what a bot must think about before the game can go on.
func (t *Table) Question() (Question, bool) {
	if t.Entry == nil || len(t.plan) > 0 {
		return Question{}, false
	}
	level := t.mover().occupant.GetBot()
	if level == "" && t.hintAskedAt == t.Stamp.MeaningAt {
		level = StrongestLevel()
	}
	return Question{Game: t.game, Level: level, Asked: stage.Revision{Position: t.Stamp.MeaningAt, Epoch: t.Stamp.Epoch}}, level != ""
}

// Plan takes a bot's answer. One to a question that is no longer open does nothing.
func (t *Table) Plan(question Question, moves []string) {
	if open, ok := t.Question(); !ok || open.Asked != question.Asked {
		return
	}
	t.plan = moves
	if t.personChoosing() {
		t.showHint()
		t.Stamp.AutoAt = t.Stamp.Focus // an OK that is on its way was not meant for the hint
	}
}

// botReady reports whether a bot knows its next step.
func (t *Table) botReady() bool {
	if t.offer != nil {
		return t.seat(games.Other(t.offer.GetBy())).isBot()
	}
	return t.underWay() && t.mover().isBot() && (t.game.NeedsRoll() || len(t.plan) > 0)
}

func (t *Table) botStep() ([]*stored.Event, error) {
	switch mover := t.game.Mover(); {
	case t.offer != nil:
		side := games.Other(t.offer.GetBy())
		return t.answer(side, t.offer.GetKind(), t.botAccepts(side))
	case t.mayOffer(mover, stage.Double) && t.game.Chance(mover) >= games.DoublesAbove:
		return t.propose(mover, stage.Double)
	case t.game.NeedsRoll():
		return t.roll(), nil
	default:
		return t.act(t.plan[0])
	}
}

func (t *Table) botAccepts(side pb.Side) bool {
	chance := t.game.Chance(side)
	if t.offer.GetKind() == pb.OfferKind_OFFER_KIND_DOUBLE {
		return chance >= games.TakesAbove
	}
	return chance < games.DrawsBelow
}
