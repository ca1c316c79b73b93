package entry

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollroom/rollroom/cursor"
)

// Step is one choice on the way to a move: a square or, if Option is not empty,
// a named choice such as "queen".
type Step struct {
	Square cursor.Square
	Option string
}

// Move is a legal move as a person enters it.
type Move struct {
	// Name is the caller's own name for the move, such as "a7a8q".
	Name string
	// Steps is one or more squares, the piece's first, and then at most one option.
	Steps []Step
	// Capture is the value of what the move takes, or 0. The cursor lands on the highest.
	Capture int
	// DoubleStep marks a pawn's long first push, where the cursor lands if nothing can be taken.
	DoubleStep bool
	// Castling and First, a move of an unmoved piece, are passed on in [Choice], to be drawn.
	Castling, First bool
	// Confirm has the move's option asked for even where it is the only one.
	Confirm bool
}

// moveList holds moves in a quarter of the room of a []Move, since an Entry lives
// for as long as a person thinks.
type moveList struct {
	all     []packedMove
	names   string          // of every move, run together
	squares []cursor.Square // of every step of every move
	options []string        // each name once, after ""
}

type packedMove struct {
	nameStart, nameEnd   int32
	first                int32 // index of its steps in squares
	capture              int16
	length               uint16 // its steps, not counting an option
	option               uint16 // index in options
	doubleStep, castling bool
	initial, confirm     bool
}

func pack(board cursor.Board, moves []Move) moveList {
	steps := 0
	for _, move := range moves {
		steps += len(move.Steps)
	}
	list := moveList{
		all:     make([]packedMove, 0, len(moves)),
		squares: make([]cursor.Square, 0, steps),
		options: []string{""},
	}
	var names []byte
	for _, move := range moves {
		list.add(board, move, len(names))
		names = append(names, move.Name...)
	}
	list.names = string(names)
	return list
}

func (l *moveList) add(board cursor.Board, move Move, nameStart int) {
	packed := packedMove{
		nameStart: int32(nameStart), nameEnd: int32(nameStart + len(move.Name)),
		capture: int16(min(move.Capture, math.MaxInt16)), first: int32(len(l.squares)),
		doubleStep: move.DoubleStep, castling: move.Castling, initial: move.First, confirm: move.Confirm,
	}
	for i, step := range move.Steps {
		l.squares = append(l.squares, step.Square)
		switch {
		case step.Option == "" && board.Contains(step.Square):
			packed.length++
		case step.Option != "" && i == len(move.Steps)-1:
			if !slices.Contains(l.options, step.Option) {
				l.options = append(l.options, step.Option)
			}
			packed.option = uint16(slices.Index(l.options, step.Option))
		default:
			panic(fmt.Sprintf("entry: step %d of move %q is neither a square of the board nor a final option", i+1, move.Name))
		}
	}
	if packed.length == 0 {
		panic(fmt.Sprintf("entry: move %q has no square", move.Name))
	}
	l.all = append(l.all, packed)
}

func (l *moveList) unpack(m packedMove) Move {
	steps := make([]Step, m.length, m.length+1)
	for i := range steps {
		steps[i].Square = l.square(m, i)
	}
	if m.option != 0 {
		steps = append(steps, Step{Square: l.squares[int(m.first)+len(steps)], Option: l.options[m.option]})
	}
	return Move{
		Name: l.name(m), Steps: steps, Capture: int(m.capture),
		DoubleStep: m.doubleStep, Castling: m.castling, First: m.initial, Confirm: m.confirm,
	}
}

func (l *moveList) name(m packedMove) string { return l.names[m.nameStart:m.nameEnd] }

// square returns the square of step i. Past its end a move stays on its last
// square, so one that begins a longer move is played by choosing that square again.
func (l *moveList) square(m packedMove, i int) cursor.Square {
	return l.squares[int(m.first)+min(i, int(m.length)-1)]
}

// follows reports whether m begins with path.
func (l *moveList) follows(m packedMove, path []cursor.Square) bool {
	for i, square := range path {
		if l.square(m, i) != square {
			return false
		}
	}
	return true
}

// leadsTo reports whether m begins with path and then next.
func (l *moveList) leadsTo(m packedMove, path []cursor.Square, next cursor.Square) bool {
	return l.square(m, len(path)) == next && l.follows(m, path)
}

// after counts the moves that begin with path and then next, and reports whether
// any of them has further squares.
func (l *moveList) after(path []cursor.Square, next cursor.Square) (count int, goesOn bool) {
	for _, m := range l.all {
		if l.leadsTo(m, path, next) {
			count++
			goesOn = goesOn || int(m.length) > len(path)+1
		}
	}
	return count, goesOn
}

// asks reports whether choosing next after path opens options.
func (l *moveList) asks(path []cursor.Square, next cursor.Square) bool {
	count, goesOn := l.after(path, next)
	confirms := func(m packedMove) bool { return m.confirm && l.leadsTo(m, path, next) }
	return !goesOn && (count > 1 || slices.ContainsFunc(l.all, confirms))
}

// label is what m is called among options: its own, or its name if it has none.
func (l *moveList) label(m packedMove) string {
	if m.option == 0 {
		return l.name(m)
	}
	return l.options[m.option]
}
