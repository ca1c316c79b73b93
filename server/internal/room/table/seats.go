package table

import (
	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

type seat struct {
	occupant *stored.Occupant // nil while open
	seed     *stored.Seeded
	rolled   bool           // it has had its first roll or, without dice, its first action
	cursor   *cursor.Square // where its last action ended; nil before the first
	inputs   reducer.Inputs // those of its player that the table has dealt with
	offers   offerCounts
	speech   speech
	attendance

	timeGivenBack pb.Side // whose clock an outage stopped, until this seat has been told
}

func (s *seat) isBot() bool { return s.occupant.GetBot() != "" }

func (s *seat) heldBy(player string) bool { return player != "" && s.occupant.Player() == player }

func (m *match) seat(side pb.Side) *seat { return &m.seats[side-games.White] }

func (m *match) mover() *seat { return m.seat(m.game.Mover()) }

func (m *match) openSeat() pb.Side {
	for _, side := range games.Sides {
		if m.seat(side).occupant == nil {
			return side
		}
	}
	return games.Nobody
}

// awaited returns the side whose input the game waits for.
func (m *match) awaited() pb.Side {
	if m.offer.GetKind() == pb.OfferKind_OFFER_KIND_DOUBLE || m.offer != nil && m.hotSeat() {
		return games.Other(m.offer.GetBy())
	}
	return m.game.Mover()
}

// sideOf returns the player's side. One that holds both acts for the awaited side.
func (m *match) sideOf(player string) pb.Side {
	awaited := m.awaited()
	for _, side := range [...]pb.Side{awaited, games.Other(awaited)} {
		if m.seat(side).heldBy(player) {
			return side
		}
	}
	return games.Nobody
}

// LastInput returns the sequence number of the last input of that run whose
// effect the table holds, or 0.
func (t *Table) LastInput(player string, run uint32) uint32 {
	if side := t.match.sideOf(player); side != games.Nobody {
		return t.match.seat(side).inputs.Last(run)
	}
	return 0
}

func (m *match) noteInput(side pb.Side, run, seq uint32) {
	player := m.seat(side).occupant.Player()
	for i := range m.seats {
		if s := &m.seats[i]; s.heldBy(player) {
			s.inputs.Note(run, seq)
		}
	}
}
