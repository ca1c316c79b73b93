package fairy

import (
	"reflect"
	"slices"
)

// SameRules reports whether two variants have the same start, moves and endings.
// Names, descriptions, the pieces' values and the order of pieces are no part of that.
// It errs towards false: movements must compile to the same paths in the same order.
func (v *Variant) SameRules(other *Variant) bool {
	if v.royal != other.royal || v.mateWins != other.mateWins || v.promotionRanks != other.promotionRanks || v.start.board != other.start.board {
		return false
	}
	return slices.EqualFunc(v.byLetter[:], other.byLetter[:], playsAlike)
}

// playsAlike takes nil for a letter that a variant does not use.
func playsAlike(a, b *Kind) bool {
	if a == nil || b == nil {
		return a == b
	}
	sorted := func(pieces []Piece) []Piece { return slices.Sorted(slices.Values(pieces)) }
	return reflect.DeepEqual(a.Movement, b.Movement) && slices.Equal(sorted(a.promotions), sorted(b.promotions))
}
