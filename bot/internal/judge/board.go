// Package judge estimates the chance of winning from a position between turns.
// It measures what each side's dice could do, and a network weighs the measurements:
// a small one for the expert, and a large one for the master.
package judge

import (
	"math/bits"

	"github.com/rollroom/rollroom/engine"
)

// The kinds as indices.
const (
	pawn = iota
	knight
	bishop
	rook
	queen
	king
	kinds
)

const (
	fileA = 0x0101010101010101
	notA  = ^uint64(fileA)
	notH  = ^uint64(fileA << 7)
	rank3 = 0xff << 16
	rank8 = 0xff << 56
)

// worth is in pawns. Threats to the king are measured apart.
var worth = [kinds]int{1, 3, 3, 5, 9, 0}

// army is one side's squares, by kind.
type army [kinds]uint64

func (a *army) all() uint64 { return a[pawn] | a[knight] | a[bishop] | a[rook] | a[queen] | a[king] }

func (a *army) flip() {
	for kind, squares := range a {
		a[kind] = bits.ReverseBytes64(squares)
	}
}

// prices holds an army's pieces that are worth at least 1, 3, 5 and 9 pawns.
type prices struct{ one, three, five, nine uint64 }

func (a *army) prices() prices {
	five := a[queen] | a[rook]
	three := five | a[bishop] | a[knight]
	return prices{three | a[pawn], three, five, a[queen]}
}

// richest returns the worth of the best piece on the squares.
func (p *prices) richest(squares uint64) uint8 {
	return flag(p.one&squares) + 2*flag(p.three&squares) + 2*flag(p.five&squares) + 4*flag(p.nine&squares)
}

// Board is a position with both kings, turned so that the mover plays upwards.
// It leaves out castling and en passant.
type Board struct{ mover, waiter army }

// BoardOf returns the board of a game that is not over.
func BoardOf(game *engine.Game) (b Board) {
	side := game.Mover()
	for kind := range kinds {
		b.mover[kind] = game.Pieces(side, engine.Kind(kind+1))
		b.waiter[kind] = game.Pieces(side.Other(), engine.Kind(kind+1))
	}
	if side == engine.Black {
		b.mover.flip()
		b.waiter.flip()
	}
	return b
}

// Lead returns how many pawns' worth the mover is ahead.
func (b *Board) Lead() (lead int) {
	for kind := range king {
		lead += worth[kind] * (count(b.mover[kind]) - count(b.waiter[kind]))
	}
	return lead
}

func count(squares uint64) int { return bits.OnesCount64(squares) }

func first(squares uint64) int { return bits.TrailingZeros64(squares) & 63 }

// some returns 1 unless the set is empty. It has no branch to mispredict.
func some(squares uint64) int { return int((squares | -squares) >> 63) }
