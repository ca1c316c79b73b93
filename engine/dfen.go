package engine

import (
	"fmt"
	"strings"
)

const sideLetters = "wb"

// castlingRights lists the rights in the order in which a DFEN writes them.
var castlingRights = [...]struct {
	letter     rune
	side       Side
	king, rook Square
}{
	{'K', White, 4, 7}, {'Q', White, 4, 0}, {'k', Black, 60, 63}, {'q', Black, 60, 56},
}

// DFEN returns the position, followed by the unspent dice if there are any.
//
// In mid-turn it leaves out which pawns have moved and how many dice the turn
// owes. To store a turn in progress, keep its starting DFEN and its actions.
func (g Game) DFEN() string {
	p := &g.board
	dfen := fmt.Sprintf("%s %c %s %s %d %d",
		p.placementField(), sideLetters[p.mover], orDash(p.castlingField()), orDash(p.targetsField()), p.clock, g.move)
	if g.unspent == 0 || g.Outcome() != Ongoing {
		return dfen
	}
	var dice []byte
	for left := g.unspent; left != 0; left = left.spend(left.firstKind()) {
		dice = append(dice, Piece{p.mover, left.firstKind()}.Letter())
	}
	return dfen + " " + string(dice)
}

func (p *position) placementField() string {
	var field strings.Builder
	for rank := 7; rank >= 0; rank-- {
		var empty byte
		for file := range 8 {
			piece := p.at(Square(8*rank + file))
			if piece.Kind == 0 {
				empty++
			}
			if empty > 0 && (piece.Kind != 0 || file == 7) {
				field.WriteByte('0' + empty)
				empty = 0
			}
			if piece.Kind != 0 {
				field.WriteByte(piece.Letter())
			}
		}
		if rank > 0 {
			field.WriteByte('/')
		}
	}
	return field.String()
}

func (p *position) castlingField() (field string) {
	for _, right := range castlingRights {
		if p.castling.has(right.rook) {
			field += string(right.letter)
		}
	}
	return field
}

func (p *position) targetsField() (field string) {
	for targets := p.targets; targets != 0; targets = targets.rest() {
		field += targets.first().String()
	}
	return field
}

func orDash(field string) string {
	if field == "" {
		return "-"
	}
	return field
}
