package engine

import "math/bits"

// bitboard is a set of squares, one bit for each.
type bitboard uint64

const (
	fileA bitboard = 0x0101010101010101
	fileH          = fileA << 7

	rank1 bitboard = 0xff
	rank3          = rank1 << 16
	rank4          = rank1 << 24
	rank5          = rank1 << 32
	rank6          = rank1 << 40
	rank8          = rank1 << 56
)

var (
	homeRank    = [2]bitboard{White: rank1, Black: rank8}
	skippedRank = [2]bitboard{White: rank3, Black: rank6} // what a double step passes over
)

func (s Square) bit() bitboard { return 1 << (s & 63) }

func (b bitboard) has(s Square) bool { return b&s.bit() != 0 }

// first returns the lowest square of a set that is not empty.
func (b bitboard) first() Square { return Square(bits.TrailingZeros64(uint64(b)) & 63) }

// rest returns b without its first square.
func (b bitboard) rest() bitboard { return b & (b - 1) }

func (b bitboard) count() int { return bits.OnesCount64(uint64(b)) }

// forward moves every square one rank in the direction of side's pawns.
func (b bitboard) forward(side Side) bitboard {
	if side == White {
		return b << 8
	}
	return b >> 8
}

// beside returns the squares to the left and right of those in b.
func (b bitboard) beside() bitboard { return (b&^fileA)>>1 | (b&^fileH)<<1 }
