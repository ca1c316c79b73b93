package fairy

import (
	"cmp"
	"slices"
)

// Position is a board of a variant, with a side to move. Copying one copies all of it.
type Position struct {
	board      Board
	variant    *Variant
	black      bool
	royals     [2]Square // White's and Black's; noSquare for a side that has none
	checksLeft Sides[uint8]
}

// Board returns the pieces, for reading.
func (p *Position) Board() *Board { return &p.board }

// Variant returns the rules that the position is played by.
func (p *Position) Variant() *Variant { return p.variant }

// BlackToMove reports whose turn it is.
func (p *Position) BlackToMove() bool { return p.black }

func (p *Position) royal(black bool) *Square { return &p.royals[sideOf(black)] }

func (p *Position) lostRoyal(black bool) bool {
	return *p.royal(black) == noSquare && p.variant.Rules.Royal.Of(black) != 0
}

// Check returns the square of the mover's royal piece, and whether it could be
// taken, by landing on it or otherwise. Where capture wins there is no check.
func (p *Position) Check() (Square, bool) { return *p.royal(p.black), p.inCheck(p.black) }

func (p *Position) inCheck(black bool) bool {
	return p.variant.Rules.MateWins && *p.royal(black) != noSquare && p.attacked(*p.royal(black))
}

// Beaten reports whether the mover, who has no legal move, has lost.
func (p *Position) Beaten() bool {
	return cmp.Or(p.decided().outcome, p.stuck().outcome) == Lost
}

func (p *Position) attacked(target Square) bool {
	for from := range p.board.side(!p.board.cells[target].Black()).each {
		if p.kindOn(from).Movement.takes(&p.board, from, target) {
			return true
		}
	}
	return false
}

// Moves returns the legal moves, or none once a goal is reached. A promotion is one for
// each piece on offer, in the variant's order.
func (p *Position) Moves() []Move {
	if p.decided().ending != Ongoing {
		return nil
	}
	return withoutTwins(p.legal())
}

// legal does not ask whether the game is decided.
func (p *Position) legal() []Move {
	var next Position
	moves := p.appendCandidates(make([]Move, 0, 48), false, p.mustCapture())
	return slices.DeleteFunc(moves, func(m Move) bool { return !p.try(m, &next) })
}

// mustCapture reports whether captures are forced, and the mover has one.
func (p *Position) mustCapture() bool {
	if !p.variant.Rules.MustCapture {
		return false
	}
	var next Position
	return slices.ContainsFunc(p.appendCandidates(nil, true, true), func(m Move) bool { return p.try(m, &next) })
}

// appendCandidates appends the moves that are legal if try agrees. The sharp ones take an enemy or promote.
func (p *Position) appendCandidates(moves []Move, sharpOnly, capturesOnly bool) []Move {
	for from := range p.board.side(p.black).each {
		kind, first := p.kindOn(from), len(moves)
		offered := kind.promotions.Of(p.black)
		if capturesOnly || sharpOnly && offered == nil {
			moves = kind.Movement.appendTaking(moves, &p.board, from)
		} else {
			moves = kind.Movement.appendMoves(moves, &p.board, from)
		}
		if offered != nil {
			moves = p.promote(moves, first, offered, sharpOnly)
		}
	}
	for _, c := range p.variant.Rules.Castlings.Of(p.black) {
		if m, ok := c.move(&p.board); ok && !sharpOnly && !capturesOnly {
			moves = append(moves, m)
		}
	}
	return moves
}

// promote rewrites one piece's moves, which begin at first, with each promotion on offer.
func (p *Position) promote(moves []Move, first int, offered []Piece, sharpOnly bool) []Move {
	end, rule := len(moves), &p.variant.Rules.Promotion
	for _, m := range moves[first:] {
		inZone := rule.Zone[sideOf(p.black)].set.has(m.to)
		for i := 0; inZone && i < len(offered); i++ {
			promoting := m
			promoting.promotion = offered[i] | p.board.cells[m.from]&blackBit
			moves = append(moves, promoting)
		}
		if (!inZone || rule.Optional) && (!sharpOnly || p.board.takesFoe(m)) {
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
	rules := &p.variant.Rules
	return !next.lostRoyal(p.black) && !next.inCheck(p.black) &&
		(!rules.NoChecks || !next.inCheck(next.black)) && (!rules.NoFacing || !next.facing())
}

// facing reports whether the royal pieces are on one file or rank with nothing between.
func (p *Position) facing() bool {
	low, high := min(p.royals[0], p.royals[1]), max(p.royals[0], p.royals[1])
	step := Square(1)
	if high == noSquare || low.File() != high.File() && low.Rank() != high.Rank() {
		return false
	} else if low.File() == high.File() {
		step = rankStride
	}
	for s := low + step; s < high; s += step {
		if p.board.cells[s] != 0 {
			return false
		}
	}
	return true
}

// mayUnload refuses a pawn on an end rank, and a twin, which would disguise a pass or a plain move.
func (p *Position) mayUnload(m Move) bool {
	load := p.board.cells[m.carryFrom]
	endRank := m.carryTo.Rank() == 0 || m.carryTo.Rank() == p.board.ranks-1
	return load.moved() != p.board.cells[m.from].moved() && (!endRank || !p.variant.Kind(load).Promotes())
}

// crossesSafely refuses castling out of an attack or through one. A listed castling
// asks that only of a royal piece, which still counts as a screen on its origin. It overwrites trial.
func (p *Position) crossesSafely(m Move, trial *Position) bool {
	king, listed := p.board.cells[m.from], p.variant.Rules.Castlings.Of(p.black) != nil
	if listed && !king.royal() {
		return !p.inCheck(p.black)
	}
	for s := min(m.from, m.to); s <= max(m.from, m.to); s++ {
		if s == m.to && s != m.from {
			continue
		}
		*trial = *p
		if trial.board.trail = ""; !listed {
			trial.board.set(m.from, 0)
		}
		trial.board.set(s, king)
		if *trial.royal(p.black) = s; trial.attacked(s) || p.variant.Rules.NoFacing && king.royal() && s != m.from && trial.facing() {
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
	if left := &p.checksLeft[sideOf(!p.black)]; *left > 0 && p.inCheck(p.black) {
		*left--
	}
}
