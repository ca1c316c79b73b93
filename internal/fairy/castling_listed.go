package fairy

import (
	"fmt"
	"strings"
)

// Castling is one that a variant lists by its squares, where an O term will not do.
type Castling struct{ From, To, Partner Square }

// partnerTo returns where the partner lands: beside To, on the side away from its own.
func (c Castling) partnerTo() Square {
	if c.Partner > c.From {
		return c.To - 1
	}
	return c.To + 1
}

// castlings reads one side's, such as "e1 g1 h1, e1 c1 a1".
func (b *Board) castlings(text string, mirrored bool) (list []Castling, _ error) {
	if isNone(text) {
		return nil, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		s, err := b.squaresNamed(mirrored, strings.Fields(part)...)
		if err != nil {
			return nil, err
		}
		if len(s) != 3 || s[0].Rank() != s[1].Rank() || s[0].Rank() != s[2].Rank() || s[0] == s[2] {
			return nil, fmt.Errorf("%.24q is not a king's square, its destination and its partner's square, on one rank", part)
		}
		c := Castling{s[0], s[1], s[2]}
		if !b.contains(c.partnerTo().File(), c.To.Rank()) {
			return nil, fmt.Errorf("%.24q leaves the partner no square", part)
		}
		for _, other := range list {
			if other.From != c.From || other.Partner > c.From == (c.Partner > c.From) {
				return nil, fmt.Errorf("%.24q: a side has one king that castles, once each way", part)
			}
		}
		list = append(list, c)
	}
	return list, nil
}

// checkCastlings refuses listed castlings that do not fit the set-up.
func (v *Variant) checkCastlings() error {
	for side, list := range v.Rules.Castlings {
		own := v.start.board.side(side == 1)
		for _, c := range list {
			if !own.has(c.From) || !own.has(c.Partner) {
				return fmt.Errorf("the side does not start with pieces on %s and %s", c.From, c.Partner)
			}
			if !every(v.Kinds, func(k *Kind) bool { return len(k.Movement.castlings) == 0 }) {
				return fmt.Errorf("it cannot be listed for %s when a piece has an O term", c.From)
			}
		}
	}
	return nil
}

// move returns the castling if both pieces are unmoved, and no other is in their way.
func (c Castling) move(b *Board) (Move, bool) {
	if !b.cells[c.From].unmoved() || !b.cells[c.Partner].unmoved() {
		return Move{}, false
	}
	for s := min(c.From, c.To, c.Partner, c.partnerTo()); s <= max(c.From, c.To, c.Partner, c.partnerTo()); s++ {
		if b.cells[s] != 0 && s != c.From && s != c.Partner {
			return Move{}, false
		}
	}
	return Move{effect: effect{from: c.From, to: c.To, carryFrom: c.Partner, carryTo: c.partnerTo(), castling: true}, initial: true}, true
}
