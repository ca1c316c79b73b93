package fairy

// What a key tells apart, besides pieces on squares.
const (
	keyOfSide = (iota + 1) << 16
	keyOfRight
	keyOfTrail
	keyOfChecks
)

// key is the same for positions in which the same moves can be played.
func (p *Position) key() (key uint64) {
	for s, piece := range p.board.Pieces() {
		if piece.unmoved() && !p.variant.Kind(piece).Movement.hasFirstMove {
			piece = piece.moved()
		}
		key ^= scatter(int(s)<<8 | int(piece))
	}
	if p.black {
		key ^= scatter(keyOfSide)
	}
	if p.checksLeft != (Sides[uint8]{}) {
		key ^= scatter(keyOfChecks | p.ChecksLeft(false)<<8 | p.ChecksLeft(true))
	}
	for _, right := range allRights {
		if p.mayCastle(right) {
			key ^= scatter(keyOfRight | int(right))
		}
	}
	if p.mayTakeEnPassant() {
		for i := range len(p.board.trail) {
			key ^= scatter(keyOfTrail | int(p.board.trail[i]) | i<<20)
		}
	}
	return key
}

// scatter gives each small number bits that look random.
func scatter(n int) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	x := uint64(n) * odd
	x = (x ^ x>>32) * odd
	x = (x ^ x>>29) * odd
	return x ^ x>>32
}

func (p *Position) mayTakeEnPassant() bool {
	if p.board.trail == "" || p.lostRoyal(p.black) {
		return false
	}
	for from := range p.board.side(p.black).each {
		movement := p.kindOn(from).Movement
		if !movement.takesEnPassant {
			continue
		}
		for _, m := range movement.appendTaking(nil, &p.board, from) {
			if m.enPassant && p.try(m, new(Position)) {
				return true
			}
		}
	}
	return false
}
