package presses

import (
	"slices"

	"github.com/rollroom/rollroom/cursor"
)

// unreachable is what a candidate out of reach adds to the cost of a start.
const unreachable = 64

var directions = [...]cursor.Direction{cursor.Up, cursor.Down, cursor.Left, cursor.Right}

// arrows is where the arrows lead among some candidates, under one rule.
type arrows struct {
	board      cursor.Board
	candidates []cursor.Square
	rule       Rule
	cycle      bool
	known      map[cursor.Square][len(directions)]cursor.Square
}

func newArrows(board cursor.Board, candidates []cursor.Square, rule Rule, cycle bool) *arrows {
	return &arrows{board, candidates, rule, cycle, map[cursor.Square][len(directions)]cursor.Square{}}
}

// targets returns where each arrow jumps from a square, which need not be a candidate.
func (a *arrows) targets(from cursor.Square) [len(directions)]cursor.Square {
	targets, ok := a.known[from]
	if ok {
		return targets
	}
	// From a square that is not on it, a map goes by geometry with no repair.
	// And the repeat of a held key is a press that does not cycle.
	others := slices.DeleteFunc(slices.Clone(a.candidates), func(s cursor.Square) bool { return s == from })
	product := cursor.NewMap(a.board, others)
	for i, d := range directions {
		targets[i] = product.Jump(from, d, !a.cycle)
		if a.rule == Cone {
			continue
		}
		if to, ok := a.bestAhead(others, from, d); ok { // with nothing ahead, all rules agree
			targets[i] = to
		}
	}
	a.known[from] = targets
	return targets
}

// bestAhead applies Axis or Nearest, and breaks ties as the cone does.
func (a *arrows) bestAhead(others []cursor.Square, from cursor.Square, d cursor.Direction) (cursor.Square, bool) {
	fromX, fromY := a.onScreen(from)
	return least(others, func(to cursor.Square) (key, bool) {
		x, y := a.onScreen(to)
		ahead, aside := y-fromY, abs(x-fromX)
		if d == cursor.Left || d == cursor.Right {
			ahead, aside = x-fromX, abs(y-fromY)
		}
		if d == cursor.Down || d == cursor.Left {
			ahead = -ahead
		}
		cost := ahead + 2*aside
		if a.rule == Nearest {
			cost = ahead*ahead + aside*aside
		}
		return key{cost, aside, -y, x}, ahead > 0
	})
}

// pressesFrom returns the fewest presses to each candidate, in their order, or unreachable.
func (a *arrows) pressesFrom(start cursor.Square) []int {
	presses := make([]int, len(a.candidates))
	if a.rule == Step {
		for i, to := range a.candidates {
			presses[i] = steps(start, to)
		}
		return presses
	}
	for i, to := range a.candidates {
		if to != start {
			presses[i] = unreachable
		}
	}
	type visit struct {
		square  cursor.Square
		presses int
	}
	for queue := []visit{{start, 0}}; len(queue) > 0; queue = queue[1:] {
		for _, to := range a.targets(queue[0].square) {
			if i := slices.Index(a.candidates, to); i >= 0 && presses[i] == unreachable {
				presses[i] = queue[0].presses + 1
				queue = append(queue, visit{to, presses[i]})
			}
		}
	}
	return presses
}

// central is [cursor.Map.Central] for any rule.
func (a *arrows) central(near cursor.Square) cursor.Square {
	central, _ := least(a.candidates, func(start cursor.Square) (key, bool) {
		presses, sum := a.pressesFrom(start), 0
		for _, n := range presses {
			sum += n
		}
		x, y := a.onScreen(start)
		return key{sum, slices.Max(presses), steps(start, near), -y, x}, true
	})
	return central
}

// place returns where a choice begins, given where the cursor was.
func (a *arrows) place(placement Placement, was cursor.Square, likely []cursor.Square) cursor.Square {
	if placement == Stay || placement == Sticky && slices.Contains(a.candidates, was) {
		return was
	}
	if placement == Likely && len(likely) > 0 {
		preferred := newArrows(a.board, likely, a.rule, a.cycle).central(was)
		if !slices.Contains(a.pressesFrom(preferred), unreachable) {
			return preferred
		}
	}
	return a.central(was)
}

func (a *arrows) onScreen(s cursor.Square) (x, y int) {
	if a.board.Flipped {
		return -int(s.File), -int(s.Rank)
	}
	return int(s.File), int(s.Rank)
}

// A key ranks squares: the first entry that differs decides, and less is better.
type key [5]int

func least(squares []cursor.Square, rank func(cursor.Square) (k key, eligible bool)) (best cursor.Square, found bool) {
	var bestKey key
	for _, square := range squares {
		if k, eligible := rank(square); eligible && (!found || slices.Compare(k[:], bestKey[:]) < 0) {
			best, bestKey, found = square, k, true
		}
	}
	return best, found
}

func steps(from, to cursor.Square) int {
	return abs(int(from.File-to.File)) + abs(int(from.Rank-to.Rank))
}

func abs(n int) int { return max(n, -n) }
