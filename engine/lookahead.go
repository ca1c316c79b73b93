package engine

import (
	"iter"
	"math/bits"
)

// Pieces returns the squares of side's pieces of one kind, with bit i for [Square] i.
func (g Game) Pieces(side Side, kind Kind) uint64 { return uint64(g.board.pieces(side, kind)) }

// Successors yields the games that the rest of the turn can lead to, each with
// one way to reach it, captures first. The turn has been ended unless it took
// the king; a pass yields one game and no actions.
//
// Turns that differ only in their order or in a half-move clock far from the
// draw are merged. Memory is fixed, so a large roll repeats some games. The
// slice is overwritten as in [Game.Turns].
func (g Game) Successors() iter.Seq2[[]Action, Game] {
	return func(yield func([]Action, Game) bool) {
		if !g.Rolled() || g.Outcome() != Ongoing {
			return
		}
		m := merger{move: g.move, spare: g.spare, roll: g.roll}
		m.visit(g.board, make([]Action, 0, len(g.roll)), g.usable, yield)
	}
}

// merger walks the tree of turns, and skips the positions that it remembers.
type merger struct {
	move, spare int
	roll        [3]Kind
	seen        [4096]uint64
}

func (m *merger) visit(p position, played []Action, dice pool, yield func([]Action, Game) bool) bool {
	if p.enemyKing() == 0 {
		return yield(played, Game{board: p, move: m.move, roll: m.roll})
	}
	if dice.count() == m.spare {
		move := m.move + int(p.mover)
		p.handTo(p.mover.Other())
		return yield(played, Game{board: p, move: move})
	}
	var buffer actionBuffer
	actions := p.actions(buffer[:0], dice)
	for _, landings := range [...]bitboard{p.occupied(), ^p.occupied()} {
		for _, a := range actions {
			if !landings.has(a.To()) {
				continue
			}
			next := p
			left := next.play(a, dice)
			key := next.hash(left)
			if slot := &m.seen[key%uint64(len(m.seen))]; *slot != key {
				*slot = key
				if !m.visit(next, append(played, a), left, yield) {
					return false
				}
			}
		}
	}
	return true
}

// hash tells apart the positions of one turn that differ in what may follow.
func (p *position) hash(dice pool) uint64 {
	const farFromDraw = drawingClock - 10
	key := uint64(dice)<<8 | uint64(max(p.clock, farFromDraw))
	mix := func(squares bitboard) {
		high, low := bits.Mul64(key^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
		key = high ^ low ^ uint64(squares)
	}
	for _, squares := range &p.kinds {
		mix(squares)
	}
	mix(p.sides[White])
	mix(p.castling | p.targets)
	if dice.has(Pawn) && p.targets&skippedRank[p.mover.Other()&1] != 0 {
		mix(p.moved)
	}
	mix(0)
	return key
}

// KingCapture returns a shortest way to capture the king with the unspent dice,
// or nil. It takes microseconds, however many turns the roll has.
func (g Game) KingCapture() []Action {
	for preparations := range g.usable.count() {
		if turn := g.board.kingCapture(g.usable, preparations); turn != nil {
			return turn
		}
	}
	return nil
}

// kingCapture returns a capture that follows exactly that many other actions,
// given that there is no shorter one.
func (p position) kingCapture(dice pool, preparations int) []Action {
	king := p.enemyKing().first()
	var buffer actionBuffer
	var actions []Action
	switch preparations {
	case 0:
		for able := p.kingAttackers(); able != 0; able = able.otherKinds() {
			if kind := able.firstKind(); dice.has(kind) {
				origins := attacks(Piece{p.mover.Other(), kind}, king, p.occupied())
				return []Action{newAction((origins & p.pieces(p.mover, kind)).first(), king, 0)}
			}
		}
	case 1:
		actions = p.threateningActions(buffer[:0], dice, dice.count() == 3)
	default:
		actions = p.actions(buffer[:0], dice)
	}
	for _, a := range actions {
		next := p
		left := next.play(a, dice)
		if rest := next.kingCapture(left, preparations-1); rest != nil {
			return append([]Action{a}, rest...)
		}
	}
	return nil
}
