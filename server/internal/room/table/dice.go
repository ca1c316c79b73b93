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
func (r *referee) roll() []*stored.Event {
	var events []*stored.Event
	var seeds [2]string
	secret := r.match.created.GetSecret()
	for i, side := range games.Sides {
		seed := r.match.seat(side).seed
		if seed == nil {
			seed = &stored.Seeded{Side: side, Text: fairdice.StandIn(secret, side.String()), ByServer: true}
			events = append(events, &stored.Event{Kind: &stored.Event_Seeded{Seeded: seed}})
		}
		seeds[i] = seed.GetText()
	}
	faces := fairdice.Roll(secret, seeds[0], seeds[1], int(r.match.history.turn))
	return append(events, &stored.Event{Kind: &stored.Event_Rolled{Rolled: &stored.Rolled{Faces: faces}}})
}

// seed gives the player's seats their seed. The first one stands.
func (r *referee) seed(player, commitment, seed string) ([]*stored.Event, error) {
	if commitment != fairdice.Commitment(r.match.created.GetSecret()) {
		return nil, text.ErrStale
	}
	if !validSeed.MatchString(seed) {
		return nil, text.ErrMalformed
	}
	var events []*stored.Event
	for _, side := range games.Sides {
		if r.match.seat(side).heldBy(player) && r.match.wantsSeed(side) {
			events = append(events, &stored.Event{Kind: &stored.Event_Seeded{Seeded: &stored.Seeded{Side: side, Text: seed}}})
		}
	}
	return events, nil
}

func (m *match) wantsSeed(side pb.Side) bool {
	return m.seat(side).seed == nil && m.result == nil && !m.lesson() && m.hasDice()
}
