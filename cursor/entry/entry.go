// Package entry lets a person enter one of a list of legal moves with arrows, OK and Back.
//
// Each choice narrows the list: first the piece, then each further square, then
// an option such as the promotion piece. An [Entry] never plays a move. On OK, ask
// [Entry.Completes]: if there is a move, play it and start a new Entry; if not,
// call [Entry.OK].
package entry

import "github.com/rollroom/rollroom/cursor"

// Entry is the focus of a person who is entering one move. It is not safe for
// concurrent use. The slices it returns are its own: read them before it next
// changes, and do not modify them.
type Entry struct {
	board cursor.Board
	moves moveList

	path    []cursor.Square
	at      cursor.Square
	choices []Choice   // the candidates after path
	arrows  cursor.Map // among choices

	options []string // empty unless one is being chosen
	option  int

	automatic bool // there is only one move, and the person has not taken over
}

// New starts the entry of one of moves, with no piece in hand. The cursor stays on
// previous if that piece can move, or if none can; otherwise it goes to the central
// movable piece. New keeps no reference to moves, and panics if the steps of one
// are not as [Move] describes.
func New(board cursor.Board, moves []Move, previous cursor.Square) *Entry {
	e := &Entry{board: board, moves: pack(board, moves), at: previous}
	e.automatic = e.moves.onlyChoice()
	e.offer()
	if len(moves) > 0 && !e.arrows.Contains(previous) {
		e.at, _ = e.arrows.Central(previous)
	}
	return e
}

// Cursor returns the square in focus.
func (e *Entry) Cursor() cursor.Square { return e.at }

// Path returns the squares chosen so far; the first is the piece in hand. While
// options are open, the square they belong to is the cursor and not in the path.
func (e *Entry) Path() []cursor.Square { return e.path }

// Target returns where an arrow would lead from a square, which is from itself if
// the cursor would stay, as it does while options are open.
func (e *Entry) Target(from cursor.Square, d cursor.Direction, repeat bool) cursor.Square {
	if e.choosingOption() {
		return from
	}
	return e.arrows.Jump(from, d, repeat)
}

// Arrow moves the cursor, or the focus among open options. It does not allocate.
func (e *Entry) Arrow(d cursor.Direction, repeat bool) (moved bool) {
	if e.choosingOption() {
		return e.stepOption(d, repeat)
	}
	from := e.at
	e.at = e.arrows.Jump(from, d, repeat)
	return e.at != from
}

// Point puts the cursor on a square that a mouse or finger chose, closing any
// options, so that the caller can go on as for OK. It reports false and changes
// nothing unless the square is a candidate or another movable piece.
func (e *Entry) Point(square cursor.Square) bool {
	if !e.canFocus(e.path, square) {
		return false
	}
	e.at, e.options = square, nil
	return true
}

// canFocus reports whether OK on square would do something after path.
func (e *Entry) canFocus(path []cursor.Square, square cursor.Square) bool {
	if count, _ := e.moves.after(path, square); count > 0 {
		return true
	}
	count, _ := e.moves.after(nil, square)
	return count > 0 && path[0] != square
}

// Turn follows a change of the board's orientation, keeping the focus.
func (e *Entry) Turn(board cursor.Board) {
	e.board = board
	e.offer()
}
