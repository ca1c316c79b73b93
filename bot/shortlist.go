package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/engine"
)

// candidate is a legal turn and the material that it wins.
type candidate struct {
	turn   [3]engine.Action
	length int
	gain   int
	lot    uint32 // breaks ties at random
}

func (c candidate) actions() []engine.Action { return c.turn[:c.length] }

func richerFirst(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.gain, a.gain), cmp.Compare(b.lot, a.lot))
}

// richestTurns returns the size turns that win the most material, richest first.
// It passes over the turns once and holds at most twice size of them.
func richestTurns(game engine.Game, size int, random *rand.Rand) []candidate {
	spoils := spoilsOf(game)
	var kept []candidate
	var bar candidate // the poorest turn to have survived a cut
	for turn := range game.Turns() {
		gain := spoils.gain(turn)
		if gain < bar.gain {
			continue
		}
		c := candidate{length: len(turn), gain: gain, lot: random.Uint32()}
		copy(c.turn[:], turn)
		if richerFirst(c, bar) > 0 {
			continue
		}
		if kept = append(kept, c); len(kept) == 2*size {
			slices.SortFunc(kept, richerFirst)
			kept, bar = kept[:size], kept[size-1]
		}
	}
	slices.SortFunc(kept, richerFirst)
	return kept[:min(size, len(kept))]
}
