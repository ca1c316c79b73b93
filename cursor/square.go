// Package cursor moves a cursor among a few squares of a board with four arrows.
//
// A [Map] says where each arrow leads within one set of candidate squares, and
// guarantees that every candidate can be reached from every other. The package
// knows no game: callers decide which squares are candidates.
package cursor

import (
	"cmp"
	"strconv"
)

// maxSide is the most files or ranks that a board can have.
const maxSide = 12

const maxSquares = maxSide * maxSide

// Square is a place on a board, counted from 0: the zero value is a1.
type Square struct{ File, Rank int8 }

var largest = Board{Files: maxSide, Ranks: maxSide}

var squareNames = func() (names [maxSide][maxSide]string) {
	for file := range maxSide {
		for rank := range maxSide {
			names[file][rank] = string(rune('a'+file)) + strconv.Itoa(rank+1)
		}
	}
	return names
}()

// String returns "a1" to "l12", or "-" for a square on no board. It does not allocate.
func (s Square) String() string {
	if !largest.Contains(s) {
		return "-"
	}
	return squareNames[s.File][s.Rank]
}

// ParseSquare accepts exactly the names "a1" to "l12".
func ParseSquare(name string) (Square, bool) {
	if name == "" || name[0] < 'a' || name[0] >= 'a'+maxSide {
		return Square{}, false
	}
	file := name[0] - 'a'
	for rank, known := range &squareNames[file] {
		if name == known {
			return Square{File: int8(file), Rank: int8(rank)}, true
		}
	}
	return Square{}, false
}

// Compare orders squares by file, then by rank.
func (s Square) Compare(other Square) int {
	return cmp.Or(cmp.Compare(s.File, other.File), cmp.Compare(s.Rank, other.Rank))
}

// stepsTo is the Manhattan distance.
func (s Square) stepsTo(other Square) int {
	return abs(int(s.File)-int(other.File)) + abs(int(s.Rank)-int(other.Rank))
}

func abs(n int) int { return max(n, -n) }
