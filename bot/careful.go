package bot

import (
	"math"

	"github.com/rollroom/rollroom/engine"
)

const (
	// carefulShortlist bounds how many turns Careful looks through for a safe one.
	carefulShortlist = 32
	// Careful notices a danger to its king from this many of the 216 rolls. A direct attack has 91,
	// one that needs two particular dice 16 or 30, and one that needs all three at most 6.
	plainDanger = 16
)

// richestSafe returns the first of the turns, which come richest first, that leaves
// the king in no plain danger. If all do, it returns the one with the least.
func richestSafe(game engine.Game, turns []candidate) candidate {
	var safest candidate
	least := math.MaxInt
	for _, turn := range turns {
		danger := after(game, turn.actions()...).Danger(game.Mover().Other())
		if danger < plainDanger {
			return turn
		}
		if danger < least {
			safest, least = turn, danger
		}
	}
	return safest
}
