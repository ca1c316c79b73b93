package game

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot"
)

// Dice is implemented by every position of a game with dice. A turn is then a
// roll, moves by the same side until Moves returns none, and EndTurn. The table
// rolls, and anyone can verify its dice afterwards.
type Dice interface {
	Position
	// NeedsRoll is true at the start of the game and of each turn. There are no moves until the roll.
	NeedsRoll() bool
	// Roll returns the position after three dice have each shown 1 to 6. A game
	// that needs fewer ignores the rest.
	Roll(faces [3]byte) (Position, error)
	// Dice returns up to three dice to show, and none before the roll.
	Dice() []Die
	// EndTurn gives the other side its turn, after one that has no moves left.
	EndTurn() (Position, error)
}

// Die is a die as players see it.
type Die struct {
	// Face is a piece's letter in upper case, or a digit.
	Face byte
	// Spent is set once a move has used the die, and Playable while one still could.
	Spent, Playable bool
}

// Evaluator is a position that can say who is ahead. The built-in bot, the bar
// that spectators see and the trainer then use it in place of the pieces' values.
type Evaluator interface {
	// Chance estimates side's chance of winning, from 0 to 1. It is called for
	// every position that is played or searched, so it must be quick.
	Chance(side Side) float64
}

// Planner is a position that brings its own bot, which also gives hints and reviews games.
type Planner interface {
	// Plan returns the names of the moves that complete the mover's turn. It
	// returns soon after timeUp reports true or, if that is nil, after a small, fixed
	// amount of work. The level is bot.Easy, Medium, Hard or Expert.
	Plan(level bot.Level, random *rand.Rand, timeUp func() bool) ([]string, error)
}
