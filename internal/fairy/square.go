package fairy

import (
	"fmt"
	"math/bits"
	"strconv"
)

// maxSide is the most files or ranks that a board can have.
const maxSide = 12

// Square is a place on a board. The zero value is a1.
type Square uint8

const (
	rankStride = 16
	noSquare   = Square(255)
)

func squareAt(file, rank int) Square { return Square(rank*rankStride + file) }

// File counts from 0, for the a-file.
func (s Square) File() int { return int(s) % rankStride }

// Rank counts from 0, for White's first.
func (s Square) Rank() int { return int(s) / rankStride }

// String returns "a1" to "l12".
func (s Square) String() string { return string(rune('a'+s.File())) + strconv.Itoa(s.Rank()+1) }

// squares is a list that compares with ==. One square alone costs no allocation.
type squares string

func (l squares) with(s Square) squares { return l + everySquare[s:][:1] }

// everySquare has each square at its own index.
var everySquare = func() squares {
	var all [maxSide * rankStride]byte
	for i := range all {
		all[i] = byte(i)
	}
	return squares(all[:])
}()

func (l squares) has(s Square) bool {
	for i := range len(l) {
		if Square(l[i]) == s {
			return true
		}
	}
	return false
}

func (l squares) without(s Square) (rest squares) {
	if !l.has(s) {
		return l
	}
	for _, other := range l.all() {
		if other != s {
			rest = rest.with(other)
		}
	}
	return rest
}

func (l squares) all() []Square {
	list := make([]Square, len(l))
	for i := range list {
		list[i] = Square(l[i])
	}
	return list
}

// prefixed writes each square after a mark.
func (l squares) prefixed(mark string) (text string) {
	for _, s := range l.all() {
		text += fmt.Sprint(mark, s)
	}
	return text
}

// squareSet has a bit for each square.
type squareSet [maxSide * rankStride / 64]uint64

func (set *squareSet) add(s Square)      { set[s/64] |= 1 << (s % 64) }
func (set *squareSet) remove(s Square)   { set[s/64] &^= 1 << (s % 64) }
func (set *squareSet) has(s Square) bool { return set[s/64]&(1<<(s%64)) != 0 }

func (set *squareSet) count() (n int) {
	for _, word := range set {
		n += bits.OnesCount64(word)
	}
	return n
}

func (set *squareSet) covers(other squareSet) bool {
	for i, word := range other {
		if word&^set[i] != 0 {
			return false
		}
	}
	return true
}

// each yields the squares from a1 and rank by rank.
func (set *squareSet) each(yield func(Square) bool) {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			if !yield(Square(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// vector is a step to the right and forwards, as its piece's owner sees it.
type vector struct{ x, y int }

func (v vector) plus(w vector) vector { return vector{v.x + w.x, v.y + w.y} }
func (v vector) times(n int) vector   { return vector{v.x * n, v.y * n} }

// length is in a king's steps.
func (v vector) length() int { return max(abs(v.x), abs(v.y)) }

// straight reports whether it is along a file, rank or diagonal.
func (v vector) straight() bool { return v.x == 0 || v.y == 0 || abs(v.x) == abs(v.y) }

// under returns the offset of the nth square that a leap passes over. An oblique one
// goes straight first, and then diagonally.
func (v vector) under(n int) vector {
	left := v.length() - n
	return vector{sign(v.x) * max(abs(v.x)-left, 0), sign(v.y) * max(abs(v.y)-left, 0)}
}

func sign(n int) int { return min(max(n, -1), 1) }

func abs(n int) int { return max(n, -n) }
