// Package games turns the exported [game.Position] into what a table needs. It
// holds Dice Chess and the fairy games, and guards the server against other people's.
package games

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// The two sides, and neither.
const (
	Nobody = pb.Side_SIDE_UNSPECIFIED
	White  = pb.Side_SIDE_WHITE
	Black  = pb.Side_SIDE_BLACK
)

// Sides lists White, then Black.
var Sides = [2]pb.Side{White, Black}

// Other returns the opposite side.
func Other(side pb.Side) pb.Side { return White + Black - side }

const diceInRoll = 3

// Game is a position within a turn. It never changes, so a bot may think about
// it on another goroutine.
type Game interface {
	// Size returns the board's files and ranks.
	Size() cursor.Board
	Board() *pb.Board
	// Notation returns the position as text.
	Notation() string
	Mover() pb.Side
	// Result is nil while the game goes on.
	Result() *pb.Result
	// MayWin is false if side's material could never win, however the other played.
	MayWin(side pb.Side) bool

	HasDice() bool
	// NeedsRoll is never true of a game without dice.
	NeedsRoll() bool
	Roll(faces []byte) (Game, error)
	Dice() []*pb.Die

	// Moves returns the actions that may come next; none once the turn is complete.
	Moves() []entry.Move
	// Play makes the move with that name. The action's first slide is the moved piece's.
	Play(name string) (Game, Action, error)
	// After is Play for a move that nobody is shown, and takes a fraction of the time.
	After(name string) (Game, error)
	// Pass ends a complete turn.
	Pass() (Game, error)

	// Danger returns how many of the opponent's rolls could take side's king.
	Danger(side pb.Side) int
	// Chance estimates side's chance of winning, from 0 to 1.
	Chance(side pb.Side) float64
	// Doubles reports whether a bot that is about to roll offers the cube, and Takes whether its opponent accepts.
	Doubles(cube *pb.Cube) bool
	Takes() bool
	// Plan returns the moves with which a bot finishes the turn. It thinks until
	// timeUp, or with none for a fixed amount of work.
	Plan(level string, random *rand.Rand, timeUp func() bool) ([]string, error)
}

// Dead reports whether neither side has the material to win. That is a draw, but
// no Result: release 1 played on from there, and its games must still replay.
func Dead(game Game) bool { return !game.MayWin(White) && !game.MayWin(Black) }
