package presses

import (
	"slices"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
)

// Cost counts presses.
type Cost struct {
	// Piece and Destination are the arrows of the two choices.
	Piece, Destination int
	// OK is one to pick up, one to put down and one for a promotion.
	OK int
	// Unreachable counts the wanted squares that no arrows led to. Each is
	// charged as if walked square by square.
	Unreachable int
	// Stranding counts the choices in which any candidate was out of reach.
	Stranding int
}

// Total returns all the presses.
func (c Cost) Total() int { return c.Piece + c.Destination + c.OK }

func (c *Cost) add(other Cost) {
	c.Piece += other.Piece
	c.Destination += other.Destination
	c.OK += other.OK
	c.Unreachable += other.Unreachable
	c.Stranding += other.Stranding
}

// action is one move to be entered. Every strategy is given the same.
type action struct {
	board               cursor.Board
	moves               []entry.Move
	played              entry.Move
	previous            cursor.Square // where the cursor was left
	piece, destinations choice
}

// choice is one phase of an action.
type choice struct {
	candidates, likely []cursor.Square
	wanted             cursor.Square
	arrows             map[geometry]*arrows // shared among strategies
}

type geometry struct {
	rule  Rule
	cycle bool
}

func newAction(board cursor.Board, moves []entry.Move, played entry.Move, previous cursor.Square) *action {
	a := &action{
		board: board, moves: moves, played: played, previous: previous,
		piece:        choice{wanted: played.Steps[0].Square, arrows: map[geometry]*arrows{}},
		destinations: choice{wanted: played.Steps[1].Square, arrows: map[geometry]*arrows{}},
	}
	bestCapture := 0
	for _, move := range moves {
		from, to := move.Steps[0].Square, move.Steps[1].Square
		a.piece.candidates = including(a.piece.candidates, from)
		if from != a.piece.wanted {
			continue
		}
		a.destinations.candidates = including(a.destinations.candidates, to)
		if move.Capture > bestCapture {
			bestCapture, a.destinations.likely = move.Capture, nil
		}
		if move.Capture == bestCapture && (bestCapture > 0 || move.DoubleStep) {
			a.destinations.likely = including(a.destinations.likely, to)
		}
	}
	return a
}

func including(squares []cursor.Square, square cursor.Square) []cursor.Square {
	if slices.Contains(squares, square) {
		return squares
	}
	return append(squares, square)
}

// cost returns the fewest presses that enter the action.
func (a *action) cost(s Strategy) Cost {
	cost := Cost{OK: len(a.played.Steps)}
	if s.Repair {
		a.enter(s.Auto, &cost)
		return cost
	}
	cost.Piece = a.piece.walk(a.board, s.Piece, s.Cycle, a.previous, &cost)
	cost.Destination = a.destinations.walk(a.board, s.Destination, s.Cycle, a.piece.wanted, &cost)
	return cost
}

// walk returns the arrows of a choice, and notes in cost what was out of reach.
func (c *choice) walk(board cursor.Board, phase Phase, cycle bool, was cursor.Square, cost *Cost) int {
	g := geometry{phase.Rule, cycle}
	if c.arrows[g] == nil {
		c.arrows[g] = newArrows(board, c.candidates, phase.Rule, cycle)
	}
	start := c.arrows[g].place(phase.Placement, was, c.likely)
	presses := c.arrows[g].pressesFrom(start)
	if slices.Contains(presses, unreachable) {
		cost.Stranding++
	}
	if n := presses[slices.Index(c.candidates, c.wanted)]; n != unreachable {
		return n
	}
	cost.Unreachable++
	return steps(start, c.wanted)
}

// enter presses the keys on the product's own entry.
func (a *action) enter(auto bool, cost *Cost) {
	e := entry.New(a.board, a.moves, a.previous)
	choose := func(c choice) (arrows int) {
		route, _ := cursor.NewMap(a.board, c.candidates).Route(e.Cursor(), c.wanted)
		for _, d := range route {
			e.Arrow(d, false)
		}
		if e.Cursor() != c.wanted {
			cost.Unreachable++
		}
		if auto && e.AutoPending() {
			cost.OK--
			e.AutoOK()
		} else {
			e.OK()
		}
		return len(route)
	}
	cost.Piece = choose(a.piece)
	cost.Destination = choose(a.destinations)
}
