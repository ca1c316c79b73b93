// Package game is the interface between a Rollroom table and a board game.
//
// Describe a game for two players in [Rules], implement [Position], and list the
// rules in server.Config.Games. The game then has the cursor, clocks, spectators,
// recovery, records, a bot at each level, a place in the menus and every client.
// [Dice], [Evaluator] and [Planner] are optional. Package gametest checks an
// implementation, and server/examples/draughts is a complete one.
//
// The server stores only the names of the moves, and rebuilds a game by playing
// them again. A game must therefore be deterministic: no clock, no I/O and no
// randomness of its own. A call that panics, or takes over two seconds, stops
// the room that made it.
package game

import (
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
)

// Rules describe a game. Do not change them once a server has them.
type Rules struct {
	// ID names the game in stored games, in records and in the protocol's
	// Create.variant. It has 1 to 32 of a-z, 0-9, - and _. Take a new ID when a
	// change to the rules would make old games illegal.
	ID string
	// Name is the game's title in the menus, of 1 to 32 bytes.
	Name string
	// About is an optional sentence under the title, of at most 200 bytes.
	About string
	// Files and Ranks are the board's width and height, each from 1 to 12.
	Files, Ranks int
	// Pieces lists every kind of piece. There is at least one.
	Pieces []Piece
	// Start returns the usual first position for "", and otherwise the position
	// whose String is text. The text may come from anyone, and they are shown the error.
	Start func(text string) (Position, error)
}

// Piece is a kind of piece, which either side may have.
type Piece struct {
	// Letter, from A to Z, stands for White's piece. Black's is in lower case.
	Letter byte
	// Name has 1 to 32 bytes. Clients choose a picture by it, and draw the letter
	// on a counter if they have none.
	Name string
	// Value is what the built-in bot thinks the piece is worth. A pawn is 100.
	Value int
	// About optionally tells a player how the piece moves, in at most 200 bytes.
	About string
	// Diagram optionally shows White's moves on up to 15 by 15 squares, the top
	// row first: @ is the piece, m a move, c a capture, o either, x a piece taken
	// in passing, X both o and x, and . nothing.
	Diagram []string
}

// Position is a moment of a game. It never changes, since several goroutines
// use it at once: Play returns a new one.
//
// The sides take turns. A turn is one move, unless the position implements [Dice].
type Position interface {
	// String returns the position in at most 256 bytes that [Rules.Start] reads.
	String() string
	// At returns the letter of the piece on a square, or 0 if it is empty.
	At(square Square) byte
	// Mover returns whose turn it is or, once the game is over, would be.
	Mover() Side
	// Moves returns the legal moves, of which there may be 1,024. There are none
	// once the game is over, and without dice there is always one until then.
	Moves() []Move
	// Play returns the position after the move with that name, or an error if
	// Moves has no such move.
	Play(name string) (Position, error)
	// Result returns the zero Result while the game goes on.
	Result() Result
}

// Square is a square of the board. File 0, rank 0 is a1, at White's left hand.
type Square = cursor.Square

// Move is a legal move as a player enters it: a Name of 1 to 64 bytes, and 1 to
// 32 Steps. Set Capture to the value of what it takes; the other fields are optional.
//
// No two moves of a position share a name, and no move's steps are the start of
// another's. Clients show the piece going from the first square to the last, and
// every other piece that leaves the board as captured.
type Move = entry.Move

// Step is one choice on the way to a move: a square or, at the end only, a named
// option. An option that is a piece's name in lower case is shown as a promotion.
type Step = entry.Step

// Side is one of the two players.
type Side uint8

// White sits at rank 0. Either side may move first.
const (
	Nobody Side = iota
	White
	Black
)

// Other returns the opponent of White or Black.
func (s Side) Other() Side { return White + Black - s }

// Result is how a game ended on the board. Resignations, clocks and agreed draws
// are the table's business.
type Result struct {
	// Winner is Nobody in a draw.
	Winner Side
	Ending Ending
}

// Ending chooses the words in which players are told why a game is over.
type Ending uint8

// The endings.
const (
	Ongoing      Ending = iota // the game is not over
	ByRule                     // a win or a draw that none of the others describes
	NoMoves                    // a win: the loser has no move left
	KingCaptured               // a win
	Checkmate                  // a win
	Stalemate                  // a draw: the mover has no move
	Repetition                 // a draw: one position came up three times
	NoProgress                 // a draw: neither side was getting anywhere
)
