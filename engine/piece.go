package engine

import "fmt"

// Side is one of the two players.
type Side uint8

// White moves first.
const (
	White Side = iota
	Black
)

// Other returns the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// String returns "white" or "black".
func (s Side) String() string {
	if s == White {
		return "white"
	}
	return "black"
}

// Kind is a type of piece, and the face of a die that moves it.
type Kind uint8

// Each kind has the number of its face.
const (
	Pawn Kind = iota + 1
	Knight
	Bishop
	Rook
	Queen
	King
)

var kindNames = [...]string{"none", "pawn", "knight", "bishop", "rook", "queen", "king"}

// String returns the name in lower case, such as "pawn".
func (k Kind) String() string {
	if k > King {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// Piece is what stands on a square. With a zero Kind, the square is empty.
type Piece struct {
	Side Side
	Kind Kind
}

var pieceLetters = [2]string{White: ".PNBRQK", Black: ".pnbrqk"}

// Letter returns the piece's letter in a DFEN, in upper case for White, or '.'
// for an empty square.
func (p Piece) Letter() byte { return pieceLetters[p.Side][p.Kind] }

func pieceOf(letter rune) (Piece, bool) {
	for side := White; side <= Black; side++ {
		for kind := Pawn; kind <= King; kind++ {
			if piece := (Piece{side, kind}); rune(piece.Letter()) == letter {
				return piece, true
			}
		}
	}
	return Piece{}, false
}
