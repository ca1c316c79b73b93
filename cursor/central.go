package cursor

import "slices"

// unreachablePresses is what a candidate out of reach adds to the cost of a start.
const unreachablePresses = 64

// Central returns the candidate from which the others take the fewest presses,
// and false if there is no candidate. Ties go to the shortest longest route, then
// to the square nearest to near, then to the first in reading order. Pass a
// square off the board, such as {-1, -1}, to prefer no neighbourhood.
//
// Presses are counted without the map's repairs, so a repair never changes where
// the cursor first appears.
func (m Map) Central(near Square) (Square, bool) {
	var (
		central Square
		best    [4]int
		found   search
	)
	for i, square := range m.squares {
		m.plain.search(i, &found)
		var sum, worst, distance int
		for j := range m.squares {
			presses := unreachablePresses
			if found.reached[j] {
				presses = int(found.presses[j])
			}
			sum, worst = sum+presses, max(worst, presses)
		}
		if m.board.Contains(near) {
			distance = square.stepsTo(near)
		}
		key := [4]int{sum, worst, distance, m.board.point(square).readingOrder()}
		if i == 0 || slices.Compare(key[:], best[:]) < 0 {
			central, best = square, key
		}
	}
	return central, len(m.squares) > 0
}

// Landing returns where the cursor should appear when some candidates are likelier
// than the rest: the central one of likely taken by themselves, provided that all
// candidates can be reached from it without repairs. Otherwise it is [Map.Central].
func (m Map) Landing(likely []Square, near Square) (Square, bool) {
	preferred, hasLikely := NewMap(m.board, likely).Central(near)
	if i, ok := m.index(preferred); hasLikely && ok {
		var found search
		if m.plain.search(i, &found); found.count == len(m.squares) {
			return preferred, true
		}
	}
	return m.Central(near)
}
