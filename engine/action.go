package engine

import (
	"fmt"
	"strings"
)

// Action is one piece movement. Castling is the king's move of two squares.
// Actions can be compared with ==, and the zero Action is never legal.
type Action struct{ bits uint16 }

func newAction(from, to Square, promotion Kind) Action {
	return Action{uint16(from) | uint16(to)<<6 | uint16(promotion)<<12}
}

// ParseAction reads UCI notation, such as "e2e4" or "e7e8q". It checks the
// spelling only; [Game.Play] judges the action.
func ParseAction(text string) (Action, error) {
	if len(text) == 4 || len(text) == 5 {
		from, fromOK := parseSquare(text[:2])
		to, toOK := parseSquare(text[2:4])
		promotion, promotionOK := parsePromotion(text[4:])
		if fromOK && toOK && promotionOK {
			return newAction(from, to, promotion), nil
		}
	}
	return Action{}, fmt.Errorf("%.16q is not an action such as e2e4 or e7e8q", text)
}

func parsePromotion(suffix string) (Kind, bool) {
	if suffix == "" {
		return 0, true
	}
	i := strings.Index("nbrq", suffix)
	return Knight + Kind(i), i >= 0
}

// From returns the square that the piece leaves.
func (a Action) From() Square { return Square(a.bits & 63) }

// To returns the square that the piece lands on.
func (a Action) To() Square { return Square(a.bits >> 6 & 63) }

// Promotion returns what the pawn becomes, or zero if the action is no promotion.
func (a Action) Promotion() Kind { return Kind(a.bits >> 12 & 7) }

// String returns the action in UCI notation.
func (a Action) String() string {
	text := make([]byte, 0, len("e7e8q"))
	text = a.To().appendName(a.From().appendName(text))
	if kind := a.Promotion(); kind != 0 {
		text = append(text, Piece{Black, kind}.Letter())
	}
	return string(text)
}
