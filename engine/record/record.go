// Package record reads the turn lists and state maps that Dice Chess tools
// exchange, and checks them by replaying them through the engine.
package record

import "github.com/rollroom/rollroom/engine"

// MaxBytes is the size of the largest record that [Read] accepts.
const MaxBytes = 8 << 20

// Record is a game that has been found to keep to the rules.
type Record struct {
	// Start has dice if the file gave the first roll with the position.
	Start engine.Game
	Turns []Turn
	// Final is the game after the last turn. That turn is left open if it
	// captured the king or was cut short.
	Final engine.Game
	// Players is by side.
	Players [2]Player
	// Doubling says that the game was played with the cube.
	Doubling bool
	// Result is as the file states it where the rules did not end the game, as
	// after a resignation, and Ongoing if it states none.
	Result engine.Outcome
	// Termination is the file's word for how the game ended, in lower case, or empty. Known
	// synonyms become "king_captured", "resign", "timeout" or "draw_agreement".
	// It is "double_declined" only if the side to move could have doubled.
	Termination string

	positions   []position // what the file states of the start or the end
	resultField string
}

// Player is who held a side. The name is as the file has it, and may be any text.
type Player struct {
	Name   string
	Rating float64 // 0 when unknown
}

// Turn is a roll and what was played on it.
type Turn struct {
	Dice    [3]engine.Kind
	Actions []engine.Action
	// Doubled says that the mover doubled before the roll, and the opponent accepted.
	Doubled bool

	number    int // as the file counts
	mover     stated[engine.Side]
	positions []position
	// The file's names for these, for errors. The stray field has an unknown name, and seems to hold moves.
	diceField, movesField, strayField string
}

const doubleDeclined = "double_declined"

// moverOf returns whose turn that index is, since even a pass has its place in the list.
func (r *Record) moverOf(index int) engine.Side {
	if index%2 == 1 {
		return r.Start.Mover().Other()
	}
	return r.Start.Mover()
}
