package engine

// actionBuffer is stack space for the actions of one position. A position with
// more of them spills to the heap.
type actionBuffer [256]Action

// actions appends every action that dice can pay for, whether or not it leads
// to a legal turn.
func (p *position) actions(dst []Action, dice pool) []Action {
	for left := dice; left != 0; left = left.otherKinds() {
		kind := left.firstKind()
		for pieces := p.pieces(p.mover, kind); pieces != 0; pieces = pieces.rest() {
			from := pieces.first()
			dst = p.appendActions(dst, kind, from, p.destinations(kind, from, dice))
		}
	}
	return dst
}

// canAct reports whether p.actions(dice) would find anything.
func (p *position) canAct(dice pool) bool {
	for left := dice; left != 0; left = left.otherKinds() {
		kind := left.firstKind()
		for pieces := p.pieces(p.mover, kind); pieces != 0; pieces = pieces.rest() {
			if p.destinations(kind, pieces.first(), dice) != 0 {
				return true
			}
		}
	}
	return false
}

func (p *position) appendActions(dst []Action, kind Kind, from Square, destinations bitboard) []Action {
	var promoting bitboard
	if kind == Pawn {
		promoting = destinations & (rank1 | rank8) &^ p.kinds[King-1]
	}
	for plain := destinations &^ promoting; plain != 0; plain = plain.rest() {
		dst = append(dst, newAction(from, plain.first(), 0))
	}
	for ; promoting != 0; promoting = promoting.rest() {
		for promotion := Queen; promotion >= Knight; promotion-- {
			dst = append(dst, newAction(from, promoting.first(), promotion))
		}
	}
	return dst
}

// destinations returns where the mover's piece on from can go. The dice matter
// only to castling.
func (p *position) destinations(kind Kind, from Square, dice pool) bitboard {
	if kind == Pawn {
		return p.pawnDestinations(from)
	}
	squares := attacks(Piece{p.mover, kind}, from, p.occupied()) &^ p.sides[p.mover&1]
	if kind == King && dice.has(Rook) {
		squares |= p.castlingDestinations(from.bit())
	}
	return squares
}

func (p *position) pawnDestinations(from Square) bitboard {
	us, them := p.mover&1, p.mover.Other()&1
	empty := ^p.occupied()
	ahead := from.bit().forward(us)
	step := ahead & empty
	doubleStep := (step & skippedRank[us]).forward(us) & empty
	prey := p.sides[them]
	if !p.moved.has(from) {
		prey |= p.targets & skippedRank[them] & empty
	}
	return step | doubleStep | ahead.beside()&prey
}

func (p *position) castlingDestinations(king bitboard) (squares bitboard) {
	rooks := p.castling & homeRank[p.mover&1]
	if rooks&fileH != 0 && p.occupied()&(king<<1|king<<2) == 0 {
		squares |= king << 2
	}
	if rooks&fileA != 0 && p.occupied()&(king>>1|king>>2|king>>3) == 0 {
		squares |= king >> 2
	}
	return squares
}
