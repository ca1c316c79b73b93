package fairy

import "slices"

// What a page of rules needs to know beyond [Rules].

// CastlingSteps returns how far the piece goes in each castling of its O terms, in rising order.
func (m *Movement) CastlingSteps() (steps []int) {
	for _, c := range m.castlings {
		steps = append(steps, c.steps)
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// TakesEnPassant reports whether the piece has such a capture.
func (m *Movement) TakesEnPassant() bool { return m.takesEnPassant }

// Wraps reports whether some of the piece's moves cross the left and right edges.
func (m *Movement) Wraps() bool { return m.wraps }

// Tame reports whether some of the piece's moves cannot take a royal piece.
func (m *Movement) Tame() bool { return slices.ContainsFunc(m.legs, (*leg).leadsToTame) }

func (l *leg) leadsToTame() bool { return l.tame || slices.ContainsFunc(l.next, (*leg).leadsToTame) }

// Hops numbers the m's of [Movement.Diagram], row by row, on which the piece also captures past another.
func (m *Movement) Hops() (numbers []byte) {
	reach := m.chart.diagramReach()
	side := 2*reach + 1
	for number := range side * side {
		can := *m.chart.at(vector{number%side - reach, reach - number/side})
		if can.symbol() == 'm' && can&(needsOthers|mayTake) == needsOthers|mayTake {
			numbers = append(numbers, byte(number))
		}
	}
	return numbers
}

// Progress reports whether a side's moves of this kind are progress, and if only those that it could not take back.
func (k *Kind) Progress(black bool) (counts, oneWay bool) {
	return k.progress.Of(black) != noMoves, k.progress.Of(black) == oneWayMoves
}

// NeedsMaterial reports whether a side can have too little to win.
func (v *Variant) NeedsMaterial() bool { return v.needsMaterial }
