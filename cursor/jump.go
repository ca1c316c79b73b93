package cursor

import "math"

// A bearing is how a square lies as seen along an arrow, best first.
type bearing int

const (
	inCone    bearing = iota // within 45 degrees of the arrow
	offCone                  // ahead, but more aside than ahead
	rowBehind                // behind Left or Right, on the same row: where a row cycles to
	astray
)

// A score ranks the squares that an arrow could lead to, and the lowest wins.
// From the top bits down it holds the bearing, a cost, the distance aside and the reading order.
type score int32

const bearingShift = 24

func (s score) bearing() bearing { return bearing(s >> bearingShift) }

func (d Direction) score(from, to point) score {
	ahead, aside := d.offset(from, to)
	lies, cost := astray, ahead*ahead+aside*aside
	switch {
	case ahead > 0 && aside <= ahead:
		lies = inCone
	case ahead > 0:
		lies, cost = offCone, ahead+2*aside
	case ahead < 0 && aside == 0 && d >= Left:
		lies, cost = rowBehind, maxSide+ahead // the far end of the row wins
	}
	return score(int(lies)<<bearingShift | cost<<12 | aside<<8 | to.readingOrder())
}

// aim returns the index of the candidate that geometry alone gives a new press.
func aim(board Board, candidates []Square, from Square, d Direction) (index int, found bool) {
	origin, best := board.point(from), score(math.MaxInt32)
	for i, candidate := range candidates {
		if s := d.score(origin, board.point(candidate)); s < best {
			index, best = i, s
		}
	}
	return index, best.bearing() < astray
}

// Jump returns the candidate that an arrow leads to, or from if the cursor stays.
// The repeat of a held key only ever goes ahead, so that holding comes to a stop.
// From need not be a candidate. Jump does not allocate.
func (m Map) Jump(from Square, d Direction, repeat bool) Square {
	if d >= directions || !m.board.Contains(from) {
		return from
	}
	if i, ok := m.index(from); ok {
		if to := m.squares[m.mended[i][d]]; !repeat || m.isAhead(from, to, d) {
			return to
		}
	}
	if i, ok := aim(m.board, m.squares, from, d); ok && (!repeat || m.isAhead(from, m.squares[i], d)) {
		return m.squares[i]
	}
	return from
}

func (m Map) isAhead(from, to Square, d Direction) bool {
	ahead, _ := d.offset(m.board.point(from), m.board.point(to))
	return ahead > 0
}
