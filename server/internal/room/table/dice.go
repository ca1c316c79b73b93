package table

import (
	"regexp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var validSeed = regexp.MustCompile(`^[ -~]{1,64}$`)

// roll returns the next roll, after a stand-in for each seed that never came.
func (t *Table) roll() []*stored.Event {
	var events []*stored.Event
	var seeds [2]string
	secret := t.created.GetSecret()
	for i, side := range games.Sides {
		seed := t.seat(side).seed
		if seed == nil {
			seed = &stored.Seeded{Side: side, Text: fairdice.StandIn(secret, side.String()), ByServer: true}
			events = append(events, &stored.Event{Kind: &stored.Event_Seeded{Seeded: seed}})
		}
		seeds[i] = seed.GetText()
	}
	faces := fairdice.Roll(secret, seeds[0], seeds[1], int(t.history.turn))
	return append(events, &stored.Event{Kind: &stored.Event_Rolled{Rolled: &stored.Rolled{Faces: faces}}})
}

// seed gives the player's seats their seed. The first one stands.
func (t *Table) seed(player, commitment, seed string) ([]*stored.Event, error) {
	if commitment != fairdice.Commitment(t.created.GetSecret()) {
		return nil, text.ErrStale
	}
	if !validSeed.MatchString(seed) {
		return nil, text.ErrMalformed
	}
	var events []*stored.Event
	for _, side := range games.Sides {
		if t.seat(side).heldBy(player) && t.wantsSeed(side) {
			events = append(events, &stored.Event{Kind: &stored.Event_Seeded{Seeded: &stored.Seeded{Side: side, Text: seed}}})
		}
	}
	return events, nil
}

func (t *Table) wantsSeed(side pb.Side) bool {
	return t.seat(side).seed == nil && t.result == nil && !t.lesson() && t.hasDice()
}
