package cursor

import (
	"fmt"
	"slices"
)

// Map is where the arrows lead among a set of candidate squares. It is immutable
// and safe for concurrent use. The zero Map has no candidates.
type Map struct {
	board   Board
	squares []Square // sorted; a graph's nodes are indexes into it
	plain   graph    // by geometry alone; decides where the cursor is first placed
	mended  graph    // what the arrows do; shares plain unless that strands a candidate
}

// NewMap maps the candidates, which may come in any order and more than once.
// It panics if one is off the board, or the board is larger than 12 squares a side.
func NewMap(board Board, candidates []Square) Map {
	squares := slices.Clone(candidates)
	slices.SortFunc(squares, Square.Compare)
	squares = slices.Compact(squares)

	plain := make(graph, len(squares))
	for i, from := range squares {
		if !board.Contains(from) || board.Files > maxSide || board.Ranks > maxSide {
			panic(fmt.Sprintf("cursor: cannot map file %d, rank %d on %+v", from.File, from.Rank, board))
		}
		for d := range Direction(directions) {
			to, ok := aim(board, squares, from, d)
			if !ok {
				to = i
			}
			plain[i][d] = uint8(to)
		}
	}
	return Map{board: board, squares: squares, plain: plain, mended: mend(board, squares, plain)}
}

// Contains reports whether s is a candidate.
func (m Map) Contains(s Square) bool { return slices.Contains(m.squares, s) }

func (m Map) index(s Square) (int, bool) {
	i := slices.Index(m.squares, s)
	return i, i >= 0
}

// Route returns the fewest new presses that lead from one candidate to another,
// preferring Up, Down, Left and Right in that order. It fails only if either
// square is not a candidate.
func (m Map) Route(from, to Square) ([]Direction, bool) {
	start, fromOK := m.index(from)
	goal, toOK := m.index(to)
	if !fromOK || !toOK {
		return nil, false
	}
	var found search
	m.mended.search(start, &found)
	route := make([]Direction, found.presses[goal])
	for at := goal; at != start; {
		before := int(found.before[at])
		route[found.presses[before]] = Direction(slices.Index(m.mended[before][:], uint8(at)))
		at = before
	}
	return route, true
}
