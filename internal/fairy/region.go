package fairy

import (
	"fmt"
	"iter"
	"strings"
)

// Sides holds something for White, and then for Black.
type Sides[T any] [2]T

// Of returns one side's.
func (s *Sides[T]) Of(black bool) T { return s[sideOf(black)] }

func sideOf(black bool) int {
	if black {
		return 1
	}
	return 0
}

// Region is a set of squares. The zero value is empty.
type Region struct{ set squareSet }

// Has reports whether a square is in it.
func (r Region) Has(s Square) bool { return r.set.has(s) }

// Squares yields them from a1 and rank by rank.
func (r Region) Squares() iter.Seq[Square] { return r.set.each }

// String lists squares and rectangles as a definition does, such as "d1-f3 a5".
func (r Region) String() string {
	var parts []string
	for rest := r.set; rest != (squareSet{}); {
		var first Square
		for first = range rest.each {
			break
		}
		last := first
		for rest.has(last + 1) {
			last++
		}
		for last.Rank() < maxSide-1 && rest.covers(rectangle(first, last+rankStride)) {
			last += rankStride
		}
		block := rectangle(first, last)
		for s := range block.each {
			rest.remove(s)
		}
		parts = append(parts, strings.TrimSuffix(first.String()+"-"+last.String(), "-"+first.String()))
	}
	return strings.Join(parts, " ")
}

func rectangle(a, b Square) (set squareSet) {
	for rank := min(a.Rank(), b.Rank()); rank <= max(a.Rank(), b.Rank()); rank++ {
		for file := min(a.File(), b.File()); file <= max(a.File(), b.File()); file++ {
			set.add(squareAt(file, rank))
		}
	}
	return set
}

// region reads what [Region.String] writes, or "none". If mirrored, it reverses the ranks.
func (b *Board) region(text string, mirrored bool) (r Region, _ error) {
	if isNone(text) {
		return r, nil
	}
	for _, part := range words(text) {
		from, to, spans := strings.Cut(part, "-")
		if !spans {
			to = from
		}
		corners, err := b.squaresNamed(mirrored, from, to)
		if err != nil {
			return r, err
		}
		for i, word := range rectangle(corners[0], corners[1]) {
			r.set[i] |= word
		}
	}
	if r == (Region{}) {
		return r, fmt.Errorf("%q lists no square; write none if that is meant", text)
	}
	return r, nil
}

func (b *Board) squaresNamed(mirrored bool, names ...string) (list []Square, _ error) {
	for _, name := range names {
		s, err := b.Square(strings.ToLower(name))
		if err != nil {
			return nil, err
		}
		if mirrored {
			s = squareAt(s.File(), b.ranks-1-s.Rank())
		}
		list = append(list, s)
	}
	return list, nil
}
