package table

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// planner plays for the bots, and gives people hints.
type planner struct {
	match   *match
	surface *stage.Surface
	focus   *focus
	offers  *offers
	referee *referee

	plan        []string // the rest of a bot's turn, or of a hinted one
	hintAskedAt uint32   // the position at which a person last asked for a plan
	hinted      bool     // the log has an action that followed a hint
}

// wantedLevel names the bot that must plan the rest of this turn, if any must.
func (p *planner) wantedLevel() string {
	if !p.match.canAct || len(p.plan) > 0 {
		return ""
	}
	level := p.match.mover().occupant.Level()
	if level == "" && p.hintAskedAt == p.surface.Stamp.MeaningAt {
		return StrongestLevel()
	}
	return level
}

// job returns the thinking that the game waits for.
func (p *planner) job() (_ reducer.Job, wanted bool) {
	game, level, askedAt := p.match.game, p.wantedLevel(), p.surface.Stamp.MeaningAt
	if level == "" {
		return reducer.Job{}, false
	}
	think := func(_ context.Context, mind reducer.Mind) (reducer.Answer, error) {
		moves, err := game.Plan(level, mind.Random, mind.TimeUp)
		return func(time.Time) []*stored.Event {
			p.adopt(askedAt, moves)
			return nil
		}, err
	}
	return reducer.Job{Name: "plan", Version: askedAt, Kind: reducer.Thought, Do: think}, true
}

// adopt takes a plan, unless the game has moved on since it was asked for.
func (p *planner) adopt(askedAt uint32, moves []string) {
	stamp := &p.surface.Stamp
	if p.wantedLevel() == "" || askedAt != stamp.MeaningAt {
		return
	}
	p.plan = moves
	if p.focus.personChoosing() {
		p.showHint()
		stamp.AutoAt = stamp.Focus // an OK that is on its way was not meant for the hint
	}
}

// follow keeps the rest of the plan if the action just played was its next.
func (p *planner) follow(action string) {
	if len(p.plan) > 0 && p.plan[0] == action {
		p.plan = p.plan[1:]
	} else {
		p.plan = nil
	}
}

// botReady reports whether a bot knows its next step.
func (p *planner) botReady() bool {
	if p.match.offer != nil {
		return p.match.seat(games.Other(p.match.offer.GetBy())).isBot()
	}
	return p.match.underWay() && p.match.mover().isBot() && (p.match.game.NeedsRoll() || len(p.plan) > 0)
}

func (p *planner) botStep() ([]*stored.Event, error) {
	switch mover := p.match.game.Mover(); {
	case p.match.offer != nil:
		side := games.Other(p.match.offer.GetBy())
		return p.offers.answer(side, p.match.offer.GetKind(), p.botAccepts(side))
	case p.offers.mayOffer(mover, stage.Double) && p.match.game.Doubles(p.offers.cube):
		return p.offers.propose(mover, stage.Double)
	case p.match.game.NeedsRoll():
		return p.referee.roll(), nil
	default:
		return p.referee.act(p.plan[0])
	}
}

func (p *planner) botAccepts(side pb.Side) bool {
	if p.match.offer.GetKind() == pb.OfferKind_OFFER_KIND_DOUBLE {
		return p.match.game.Takes()
	}
	return p.match.game.Chance(side) < games.DrawsBelow
}
