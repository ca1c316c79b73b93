package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	maxDrawOffers = 3  // by one seat in a game
	drawOfferGap  = 10 // turns between two of them
	maxCube       = 64
)

type offerCounts struct {
	draws        int
	nextDrawTurn uint32
	rematch      bool
	declined     pb.OfferKind // its last offer was turned down, in this turn
}

// holdsCube reports whether side could double before its roll.
func (t *Table) holdsCube(side pb.Side) bool {
	return t.cube != nil && t.cube.GetValue() < maxCube && t.cube.GetOwner() != games.Other(side) && t.bothRolled()
}

func (t *Table) bothRolled() bool { return t.seats[0].rolled && t.seats[1].rolled }

func (t *Table) mayOffer(side pb.Side, kind pb.OfferKind) bool {
	if t.standingOffer() != nil || t.lesson() || t.openSeat() != games.Nobody {
		return false
	}
	counts := t.seat(side).offers
	switch kind {
	case stage.Draw:
		return t.result == nil && t.bothRolled() && counts.draws < maxDrawOffers && t.history.turn >= counts.nextDrawTurn
	case stage.Double:
		return t.phase() == pb.Phase_PHASE_ROLL && side == t.game.Mover() && t.holdsCube(side)
	case stage.Rematch:
		return t.result != nil && !t.rematch && !counts.rematch && (!t.online() || t.seat(games.Other(side)).connected)
	default:
		return false
	}
}

// standingOffer returns the offer that can be answered. That of a rematch
// stands only while its maker is at the table.
func (t *Table) standingOffer() *pb.Offer {
	if t.offer.GetKind() == stage.Rematch && !t.seat(t.offer.GetBy()).connected {
		return nil
	}
	return t.offer
}

func (t *Table) propose(side pb.Side, kind pb.OfferKind) ([]*stored.Event, error) {
	if kind != stage.Double && t.standingOffer().GetKind() == kind && t.offer.GetBy() != side {
		return t.answer(side, kind, true) // both asked at once
	}
	if !t.mayOffer(side, kind) {
		return nil, stage.ErrNotNow
	}
	events := []*stored.Event{{Kind: &stored.Event_Offered{Offered: &pb.Offer{Kind: kind, By: side}}}}
	if kind == stage.Rematch && !t.online() {
		events = append(events, answered(true))
	}
	return events, nil
}

func (t *Table) answer(side pb.Side, kind pb.OfferKind, accepted bool) ([]*stored.Event, error) {
	if offer := t.standingOffer(); offer == nil || offer.GetKind() != kind || offer.GetBy() == side {
		return nil, stage.ErrNotNow
	}
	return []*stored.Event{answered(accepted)}, nil
}

func answered(accepted bool) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Answered{Answered: &stored.Answered{Accepted: accepted}}}
}

func (t *Table) applyOffered(offer *pb.Offer, now time.Time) {
	t.offer = offer
	counts := &t.seat(offer.GetBy()).offers
	counts.declined = 0
	counts.rematch = offer.GetKind() == stage.Rematch
	if offer.GetKind() == stage.Draw {
		counts.draws++
		counts.nextDrawTurn = t.history.turn + drawOfferGap
	}
	t.step(now)
}

func (t *Table) applyAnswered(accepted bool, now time.Time) {
	kind, by := t.offer.GetKind(), t.offer.GetBy()
	t.offer = nil
	switch {
	case kind == stage.Double && accepted:
		t.cube = &pb.Cube{Value: t.cube.GetValue() * 2, Owner: games.Other(by)}
		t.clocks.turnStart = t.clocks.left
		t.step(now)
	case kind == stage.Double:
		t.result = &pb.Result{Winner: by, Ending: pb.Ending_ENDING_DOUBLE_DECLINED}
	case !accepted:
		t.seat(by).offers.declined = kind
		t.steppedAt = now // the game goes on after a pause, and no key is stale
	case kind == stage.Draw:
		t.result = &pb.Result{Ending: pb.Ending_ENDING_AGREED}
	default:
		t.rematch = true
	}
}

// playOn takes a roll or an action as the mover's answer to an offer, and as
// having seen the answer to their own.
func (t *Table) playOn() {
	t.mover().offers.declined = 0
	if by := t.offer.GetBy(); t.offer != nil && by != t.game.Mover() {
		t.offer = nil
		t.seat(by).offers.declined = stage.Draw
	}
}
