package entry

import (
	"slices"

	"github.com/rollroom/rollroom/cursor"
)

// Choice is a candidate square, and how to mark it.
type Choice struct {
	Square cursor.Square
	// Final is set if no further square follows this one. An option still may.
	Final bool
	// Capture, Castling and First describe the moves that end on this square.
	Capture, Castling, First bool
}

// Choices returns the candidate squares by file and then rank: the movable
// pieces or, with one in hand, the squares that can come next.
func (e *Entry) Choices() []Choice { return e.choices }

// offer works out the candidates that follow the path.
func (e *Entry) offer() {
	squares := make([]cursor.Square, 0, len(e.moves.all))
	for _, m := range e.moves.all {
		if e.moves.follows(m, e.path) {
			squares = append(squares, e.moves.square(m, len(e.path)))
		}
	}
	slices.SortFunc(squares, cursor.Square.Compare)
	squares = slices.Compact(squares)

	e.arrows = cursor.NewMap(e.board, squares)
	e.choices = make([]Choice, len(squares))
	for i, square := range squares {
		e.choices[i] = e.describe(square)
	}
}

func (e *Entry) describe(square cursor.Square) Choice {
	choice := Choice{Square: square, Final: true}
	for _, m := range e.moves.all {
		switch {
		case !e.moves.leadsTo(m, e.path, square):
		case int(m.length) > len(e.path)+1:
			choice.Final = false
		default:
			choice.Capture = choice.Capture || m.capture > 0
			choice.Castling = choice.Castling || m.castling
			choice.First = choice.First || m.initial
		}
	}
	return choice
}

// landing returns where the cursor goes after a choice. It avoids the piece's
// own square, where a second OK would pass.
func (e *Entry) landing() cursor.Square {
	at, _ := e.arrows.Landing(e.likely(), e.at)
	for d := cursor.Up; d <= cursor.Right && len(e.path) == 1 && at == e.path[0]; d++ {
		at = e.arrows.Jump(at, d, false)
	}
	return at
}

// likely returns the candidates on the way to the most valuable capture or,
// with no capture, to a double step.
func (e *Entry) likely() []cursor.Square {
	var (
		squares []cursor.Square
		best    int16
	)
	for _, m := range e.moves.all {
		if !e.moves.follows(m, e.path) {
			continue
		}
		if m.capture > best {
			squares, best = squares[:0], m.capture
		}
		if m.capture == best && (best > 0 || m.doubleStep) {
			squares = append(squares, e.moves.square(m, len(e.path)))
		}
	}
	return squares
}
