package fairy

import "slices"

// Position is a board of a variant, with a side to move. Copying one copies all of it.
type Position struct {
	board   Board
	variant *Variant
	black   bool
	royals  [2]Square // White's and Black's; noSquare once taken
}

// Board returns the pieces, for reading.
func (p *Position) Board() *Board { return &p.board }

// Variant returns the rules that the position is played by.
func (p *Position) Variant() *Variant { return p.variant }

// BlackToMove reports whose turn it is.
func (p *Position) BlackToMove() bool { return p.black }

func (p *Position) royal(black bool) *Square {
	if black {
		return &p.royals[1]
	}
	return &p.royals[0]
}

// Check returns the square of the mover's royal piece, and whether it could be
// taken, by landing on it or otherwise. Where capture wins there is no check.
func (p *Position) Check() (Square, bool) {
	royal := *p.royal(p.black)
	return royal, p.variant.mateWins && p.attacked(royal)
}

// Beaten reports whether the mover, who has no legal move, has lost and is not in stalemate.
func (p *Position) Beaten() bool {
	royal, check := p.Check()
	return check || royal == noSquare
}

func (p *Position) attacked(target Square) bool {
	black := p.board.cells[target].Black()
	for from, piece := range p.board.Pieces() {
		if piece.Black() != black && p.variant.Kind(piece).Movement.takes(&p.board, from, target) {
			return true
		}
	}
	return false
}

// Moves returns the legal moves. A promotion is one for each piece on offer, in the variant's order.
func (p *Position) Moves() []Move {
	if *p.royal(p.black) == noSquare {
		return nil
	}
	legal := make([]Move, 0, 48)
	tried := make([]Move, 0, 32)
	for from, piece := range p.board.Pieces() {
		if piece.Black() != p.black {
			continue
		}
		kind := p.variant.Kind(piece)
		tried = kind.Movement.appendMoves(tried[:0], &p.board, from)
		for _, m := range tried {
			switch {
			case !p.allows(m):
			case !kind.Promotes() || p.board.depth(m.to, piece) < p.board.ranks-p.variant.promotionRanks:
				legal = append(legal, m)
			default:
				for _, becomes := range kind.promotions {
					m.promotion = becomes | piece&blackBit
					legal = append(legal, m)
				}
			}
		}
	}
	return legal
}

func (p *Position) allows(m Move) bool {
	if m.unloads() && !p.mayUnload(m) || m.castling && !p.crossesSafely(m) {
		return false
	}
	next := p.After(m)
	royal := *next.royal(p.black)
	return royal != noSquare && (!p.variant.mateWins || !next.attacked(royal))
}

// mayUnload refuses a pawn on an end rank, and a twin, which would disguise a pass or a plain move.
func (p *Position) mayUnload(m Move) bool {
	load := p.board.cells[m.carryFrom]
	endRank := m.carryTo.Rank() == 0 || m.carryTo.Rank() == p.board.ranks-1
	return load.moved() != p.board.cells[m.from].moved() && (!endRank || !p.variant.Kind(load).Promotes())
}

// crossesSafely refuses castling out of an attack or through one.
func (p *Position) crossesSafely(m Move) bool {
	for s := min(m.from, m.to); s <= max(m.from, m.to); s++ {
		if s == m.to && s != m.from {
			continue
		}
		trial := *p
		trial.board.cells[m.from], trial.board.trail = 0, ""
		if trial.board.cells[s] = p.board.cells[m.from]; trial.attacked(s) {
			return false
		}
	}
	return true
}

// After returns the position that one of its moves leads to.
func (p *Position) After(m Move) Position {
	next := *p
	next.board.play(m)
	next.black = !p.black
	for i, royal := range p.royals {
		switch {
		case royal == m.from:
			next.royals[i] = m.to
		case royal == m.carryFrom:
			next.royals[i] = m.carryTo
		case royal == m.to || m.victims.has(royal):
			next.royals[i] = noSquare
		}
	}
	return next
}

func (p *Position) mayTakeEnPassant() bool {
	return p.board.trail != "" && slices.ContainsFunc(p.Moves(), func(m Move) bool { return m.enPassant })
}
