package table

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

type seat struct {
	occupant *stored.Occupant // nil while open
	seed     *stored.Seeded
	rolled   bool           // it has had its first roll or, without dice, its first action
	cursor   *cursor.Square // where its last action ended; nil before the first
	run, seq uint32         // the last input of its player that the table has dealt with
	offers   offerCounts
	attendance

	timeGivenBack pb.Side // to whom, until this seat has had the chance to read that
}

func (s *seat) isBot() bool { return s.occupant.GetBot() != "" }

func (s *seat) heldBy(player string) bool { return player != "" && s.occupant.Player() == player }

func (t *Table) seat(side pb.Side) *seat { return &t.seats[side-games.White] }

func (t *Table) mover() *seat { return t.seat(t.game.Mover()) }

func (t *Table) openSeat() pb.Side {
	for _, side := range games.Sides {
		if t.seat(side).occupant == nil {
			return side
		}
	}
	return games.Nobody
}

// awaited returns the side whose input the game waits for.
func (t *Table) awaited() pb.Side {
	if t.offer.GetKind() == pb.OfferKind_OFFER_KIND_DOUBLE || t.offer != nil && t.hotSeat() {
		return games.Other(t.offer.GetBy())
	}
	return t.game.Mover()
}

// sideOf returns the player's side. One that holds both acts for the awaited side.
func (t *Table) sideOf(player string) pb.Side {
	awaited := t.awaited()
	for _, side := range [...]pb.Side{awaited, games.Other(awaited)} {
		if t.seat(side).heldBy(player) {
			return side
		}
	}
	return games.Nobody
}

// Seated reports whether the player plays at this table.
func (t *Table) Seated(player string) bool { return t.sideOf(player) != games.Nobody }

// LastInput returns the sequence number of the last input of that run whose
// effect the table holds, or 0.
func (t *Table) LastInput(player string, run uint32) uint32 {
	if side := t.sideOf(player); side != games.Nobody && t.seat(side).run == run {
		return t.seat(side).seq
	}
	return 0
}

func (t *Table) noteInput(side pb.Side, run, seq uint32) {
	player := t.seat(side).occupant.Player()
	for i := range t.seats {
		if s := &t.seats[i]; s.heldBy(player) {
			s.run, s.seq = run, seq
		}
	}
}

// sit seats a player that now has the side held, or nobody's.
func (t *Table) sit(held pb.Side, occupant *stored.Occupant) ([]*stored.Event, error) {
	switch {
	case t.result != nil:
		return nil, text.ErrNoGame
	case held != games.Nobody:
		return nil, nil
	case t.openSeat() == games.Nobody:
		return nil, stage.ErrSeatsTaken
	default:
		return []*stored.Event{seated(t.openSeat(), occupant)}, nil
	}
}

func seated(side pb.Side, occupant *stored.Occupant) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Seated{Seated: &stored.Seated{Side: side, Occupant: occupant}}}
}

func (t *Table) applySeated(event *stored.Seated, now time.Time) {
	t.seat(event.GetSide()).occupant = event.GetOccupant()
	t.step(now)
	if !t.underWay() {
		return
	}
	for i := range t.seats {
		t.seats[i].since = now
	}
	if !t.game.NeedsRoll() {
		t.beginTurn(now)
	}
}
