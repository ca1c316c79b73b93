package table

import (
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

// offers rules on draws, doubles and rematches.
type offers struct {
	match   *match
	cube    *pb.Cube // nil without doubling
	rematch bool     // one has been agreed
}

// offerCounts is what one seat has offered so far.
type offerCounts struct {
	draws        int
	nextDrawTurn uint32
	rematch      bool
	declined     pb.OfferKind // its last offer was turned down, in this turn
}

// holdsCube reports whether side could double before its roll.
func (o *offers) holdsCube(side pb.Side) bool {
	return o.cube != nil && o.cube.GetValue() < maxCube && o.cube.GetOwner() != games.Other(side) && o.match.bothRolled()
}

func (o *offers) mayOffer(side pb.Side, kind pb.OfferKind) bool {
	if o.standing() != nil || o.match.lesson() || o.match.openSeat() != games.Nobody {
		return false
	}
	counts := o.match.seat(side).offers
	switch kind {
	case stage.Draw:
		return o.match.result == nil && o.match.bothRolled() && counts.draws < maxDrawOffers && o.match.history.turn >= counts.nextDrawTurn
	case stage.Double:
		return o.match.phase() == pb.Phase_PHASE_ROLL && side == o.match.game.Mover() && o.holdsCube(side)
	case stage.Rematch:
		played := o.match.result != nil && o.match.result.GetEnding() != pb.Ending_ENDING_ABORTED
		return played && !o.match.inTournament() && !o.rematch && !counts.rematch && (!o.match.online() || o.match.seat(games.Other(side)).connected)
	default:
		return false
	}
}

// standing returns the offer that can be answered. That of a rematch
// stands only while its maker is at the table.
func (o *offers) standing() *pb.Offer {
	if o.match.offer.GetKind() == stage.Rematch && !o.match.seat(o.match.offer.GetBy()).connected {
		return nil
	}
	return o.match.offer
}

func (o *offers) propose(side pb.Side, kind pb.OfferKind) ([]*stored.Event, error) {
	if kind != stage.Double && o.standing().GetKind() == kind && o.match.offer.GetBy() != side {
		return o.answer(side, kind, true) // both asked at once
	}
	if !o.mayOffer(side, kind) {
		return nil, stage.ErrNotNow
	}
	events := []*stored.Event{{Kind: &stored.Event_Offered{Offered: &pb.Offer{Kind: kind, By: side}}}}
	if kind == stage.Rematch && !o.match.online() {
		events = append(events, answered(true))
	}
	return events, nil
}

func (o *offers) answer(side pb.Side, kind pb.OfferKind, accepted bool) ([]*stored.Event, error) {
	if offer := o.standing(); offer == nil || offer.GetKind() != kind || offer.GetBy() == side {
		return nil, stage.ErrNotNow
	}
	return []*stored.Event{answered(accepted)}, nil
}

func answered(accepted bool) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Answered{Answered: &stored.Answered{Accepted: accepted}}}
}

// playOn follows a roll or an action. It declines the opponent's offer, and clears
// the news that the mover's own was declined.
func (o *offers) playOn() {
	o.match.mover().offers.declined = 0
	if by := o.match.offer.GetBy(); o.match.offer != nil && by != o.match.game.Mover() {
		o.match.offer = nil
		o.match.seat(by).offers.declined = stage.Draw
	}
}

// endTurn clears the news of an accepted double. Scenes share the cube, so it is replaced.
func (o *offers) endTurn() {
	if o.cube.GetJustTaken() {
		o.cube = &pb.Cube{Value: o.cube.GetValue(), Owner: o.cube.GetOwner()}
	}
}
