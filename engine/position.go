package engine

// maxClock is where the half-move clock sticks.
const maxClock = 127

// position is everything that decides which actions exist. Searches copy it
// rather than undo their actions.
type position struct {
	sides    [2]bitboard
	kinds    [King]bitboard // indexed by Kind-1
	castling bitboard       // rooks that may castle; each is at home, and so is its king
	targets  bitboard       // en passant squares; each has its pawn one step ahead
	moved    bitboard       // where pawns have landed in this turn
	mover    Side
	clock    uint8
}

func (p *position) occupied() bitboard { return p.sides[White] | p.sides[Black] }

func (p *position) pieces(side Side, kind Kind) bitboard { return p.sides[side&1] & p.kinds[kind-1] }

func (p *position) enemyKing() bitboard { return p.pieces(p.mover.Other(), King) }

func (p *position) capturesKing(a Action) bool { return p.kinds[King-1].has(a.To()) }

func (p *position) kindAt(s Square) Kind {
	for i := range p.kinds {
		if p.kinds[i].has(s) {
			return Kind(i + 1)
		}
	}
	return 0
}

func (p *position) at(s Square) Piece {
	if p.sides[Black].has(s) {
		return Piece{Black, p.kindAt(s)}
	}
	return Piece{White, p.kindAt(s)}
}

// toggle puts a piece on an empty square, or takes it off its own.
func (p *position) toggle(piece Piece, squares bitboard) {
	p.sides[piece.Side&1] ^= squares
	p.kinds[piece.Kind-1] ^= squares
}

func (p *position) castles(a Action) bool {
	return p.kinds[King-1].has(a.From()) && (a.To() == a.From()+2 || a.To() == a.From()-2)
}

// play carries out one of p.actions(dice), and returns the dice that are left.
func (p *position) play(a Action, dice pool) pool {
	from, to := a.From().bit(), a.To().bit()
	piece := Piece{p.mover, p.kindAt(a.From())}
	p.clock = min(p.clock+1, maxClock)
	if p.castles(a) {
		p.moveCastlingRook(a)
		dice = dice.spend(Rook)
	}
	if p.occupied()&to != 0 {
		p.capture(a.To())
	} else if piece.Kind == Pawn && a.From().File() != a.To().File() {
		p.capture(to.forward(p.mover.Other()).first())
	}
	p.lift(piece, from)
	dice = dice.spend(piece.Kind)

	if piece.Kind == Pawn {
		p.clock = 0
		p.moved |= to
		p.targets |= from.forward(p.mover) & to.forward(p.mover.Other())
		if a.Promotion() != 0 {
			piece.Kind = a.Promotion()
		}
	}
	p.toggle(piece, to)
	return dice
}

func (p *position) capture(s Square) {
	p.lift(Piece{p.mover.Other(), p.kindAt(s)}, s.bit())
	p.clock = 0
}

// lift takes a piece off its square, with the castling rights and the en
// passant target that depended on it.
func (p *position) lift(piece Piece, square bitboard) {
	p.toggle(piece, square)
	p.targets &^= (square&rank4)>>8 | (square&rank5)<<8
	p.castling &^= square
	if piece.Kind == King {
		p.castling &^= homeRank[piece.Side&1]
	}
}

func (p *position) moveCastlingRook(king Action) {
	corner := king.From() + 3
	if king.To() < king.From() {
		corner = king.From() - 4
	}
	passed := (king.From() + king.To()) / 2
	p.toggle(Piece{p.mover, Rook}, corner.bit()|passed.bit())
}

// handTo starts a turn of side, whose own targets have now had their time.
func (p *position) handTo(side Side) {
	p.mover = side
	p.moved = 0
	p.targets &^= skippedRank[side]
}
