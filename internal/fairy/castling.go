package fairy

const maxCastlingSteps = 4

// castling is one O term, towards one side.
type castling struct {
	side    int // 1 for its owner's right, -1 for the left
	steps   int
	initial bool
}

func (m *Movement) addCastling(t term) error {
	g := t.groups[0]
	switch {
	case len(t.groups) > 1 || len(g) != len(g.only("islr")):
		return t.atom.errorf("castling is supported as a single leg, and only with i, s, l and r")
	case t.reach < 0 || t.reach > maxCastlingSteps || t.toHalf:
		return t.atom.errorf("O needs the king's steps after it, from 0 to %d", maxCastlingSteps)
	}
	for _, side := range [...]int{-1, 1} {
		if !g.has("slr") || g.has("s") || g.has(map[int]string{-1: "l", 1: "r"}[side]) {
			m.castlings = append(m.castlings, castling{side: side, steps: t.reach, initial: g.has("i")})
		}
	}
	return nil
}

// move returns the castling of the piece on a square, if it has a partner and room.
func (c castling) move(b *Board, from Square) (Move, bool) {
	king := b.cells[from]
	if c.initial && !king.unmoved() {
		return Move{}, false
	}
	way := vector{x: c.side * king.forwards()}
	partner, onBoard := b.shift(from, way)
	for onBoard && b.cells[partner] == 0 {
		partner, onBoard = b.shift(partner, way)
	}
	if _, inside := b.shift(partner, way); !onBoard || inside || !b.cells[partner].unmoved() || b.cells[partner].Black() != king.Black() {
		return Move{}, false
	}
	to, kingFits := b.shift(from, way.times(c.steps))
	behind, partnerFits := b.shift(from, way.times(c.steps-1))
	if !kingFits || !partnerFits || behind != from && b.cells[behind] != 0 {
		return Move{}, false
	}
	return Move{effect: effect{from: from, to: to, carryFrom: partner, carryTo: behind, castling: true}, initial: c.initial}, true
}
