package fairy

import (
	"reflect"
	"slices"
)

// SameRules reports whether two variants have the same start, moves and endings.
// Names, descriptions, the pieces' values and the order of pieces are no part of that.
// It errs towards false: movements must compile to the same paths in the same order.
func (v *Variant) SameRules(other *Variant) bool {
	if !reflect.DeepEqual(v.Rules, other.Rules) || v.start.board != other.start.board {
		return false
	}
	return slices.EqualFunc(v.byLetter[:], other.byLetter[:], playsAlike)
}

// playsAlike takes nil for a letter that a variant does not use.
func playsAlike(a, b *Kind) bool {
	if a == nil || b == nil {
		return a == b
	}
	for side, own := range a.promotions {
		other := b.promotions[side]
		if (own == nil) != (other == nil) || !slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(other))) {
			return false
		}
	}
	return a.progress == b.progress && reflect.DeepEqual(a.Movement, b.Movement)
}
