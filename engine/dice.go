package engine

import "math/bits"

// Die is one die of the current roll.
type Die struct {
	Kind Kind
	// Spent is set once the die has paid for an action.
	Spent bool
	// Playable is set while some legal way to finish the turn spends the die.
	// Equal dice are spent from left to right, so if only one of a pair can be
	// used, only the first is playable.
	Playable bool
}

// pool is a set of dice. Each kind has a group of four bits, in which bit i
// says that die i shows that kind.
type pool uint32

// oneOfEach pays for any single action.
const oneOfEach pool = 0x1111110

// dieAt returns the pool holding only die i, which shows kind.
func dieAt(i int, kind Kind) pool { return 1 << (4*int(kind) + i) }

// showing returns the dice of one kind.
func (d pool) showing(kind Kind) pool { return d & (0xf << (4 * kind & 31)) }

func (d pool) has(kind Kind) bool { return d.showing(kind) != 0 }

// spend returns d without its first die of that kind.
func (d pool) spend(kind Kind) pool {
	same := d.showing(kind)
	return d &^ (same & -same)
}

// firstKind returns the lowest kind in a pool that is not empty.
func (d pool) firstKind() Kind { return Kind(bits.TrailingZeros32(uint32(d)) / 4 & 7) }

// otherKinds returns d without any die of its first kind.
func (d pool) otherKinds() pool { return d &^ d.showing(d.firstKind()) }

func (d pool) count() int { return bits.OnesCount32(uint32(d)) }
