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
	for from := range p.board.side(!p.board.cells[target].Black()).each {
		if p.kindOn(from).Movement.takes(&p.board, from, target) {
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
	var next Position
	return slices.DeleteFunc(p.appendCandidates(make([]Move, 0, 48), false), func(m Move) bool { return !p.try(m, &next) })
}

// appendCandidates appends the moves that are legal if try agrees. The sharp ones take an enemy or promote.
func (p *Position) appendCandidates(moves []Move, sharpOnly bool) []Move {
	for from := range p.board.side(p.black).each {
		switch kind, first := p.kindOn(from), len(moves); {
		case kind.Promotes():
			moves = p.promote(kind.Movement.appendMoves(moves, &p.board, from), first, sharpOnly)
		case sharpOnly:
			moves = kind.Movement.appendTaking(moves, &p.board, from)
		default:
			moves = kind.Movement.appendMoves(moves, &p.board, from)
		}
	}
	return moves
}

// promote rewrites one piece's moves, which begin at first, with each promotion on offer.
func (p *Position) promote(moves []Move, first int, sharpOnly bool) []Move {
	end := len(moves)
	for _, m := range moves[first:] {
		if piece := p.board.cells[m.from]; p.board.depth(m.to, piece) >= p.board.ranks-p.variant.promotionRanks {
			for _, becomes := range p.variant.Kind(piece).promotions {
				m.promotion = becomes | piece&blackBit
				moves = append(moves, m)
			}
		} else if !sharpOnly || p.board.takesFoe(m) {
			moves = append(moves, m)
		}
	}
	return append(moves[:first], moves[end:]...)
}

// try reports whether a candidate is legal, and if so leaves its result in next.
func (p *Position) try(m Move, next *Position) bool {
	if m.unloads() && !p.mayUnload(m) || m.castling && !p.crossesSafely(m, next) {
		return false
	}
	*next = *p
	next.play(m)
	royal := *next.royal(p.black)
	return royal != noSquare && (!p.variant.mateWins || !next.attacked(royal))
}

// mayUnload refuses a pawn on an end rank, and a twin, which would disguise a pass or a plain move.
func (p *Position) mayUnload(m Move) bool {
	load := p.board.cells[m.carryFrom]
	endRank := m.carryTo.Rank() == 0 || m.carryTo.Rank() == p.board.ranks-1
	return load.moved() != p.board.cells[m.from].moved() && (!endRank || !p.variant.Kind(load).Promotes())
}

// crossesSafely refuses castling out of an attack or through one. It overwrites trial.
func (p *Position) crossesSafely(m Move, trial *Position) bool {
	for s := min(m.from, m.to); s <= max(m.from, m.to); s++ {
		if s == m.to && s != m.from {
			continue
		}
		*trial = *p
		trial.board.trail = ""
		trial.board.set(m.from, 0)
		if trial.board.set(s, p.board.cells[m.from]); trial.attacked(s) {
			return false
		}
	}
	return true
}

// After returns the position that one of its moves leads to.
func (p *Position) After(m Move) Position {
	next := *p
	next.play(m)
	return next
}

func (p *Position) play(m Move) {
	p.board.play(m)
	p.black = !p.black
	for i, royal := range p.royals {
		switch {
		case royal == m.from:
			p.royals[i] = m.to
		case royal == m.carryFrom:
			p.royals[i] = m.carryTo
		case royal == m.to || m.victims.has(royal):
			p.royals[i] = noSquare
		}
	}
}

// progresses reports whether a move takes anything, or is by a piece that can promote.
func (p *Position) progresses(m Move) bool {
	return m.victims != "" || p.board.landsOnVictim(m) || p.kindOn(m.from).Promotes()
}
