package fairy

// Piece is what stands on a square. The zero value is none.
type Piece uint8

const (
	kindBits   Piece = 1<<5 - 1 // its letter, from 1 for A
	blackBit   Piece = 1 << 5
	unmovedBit Piece = 1 << 6
	royalBit   Piece = 1 << 7
)

// pieceOf reads a letter, which is upper case for White.
func pieceOf(letter byte) (Piece, bool) {
	switch {
	case letter >= 'A' && letter <= 'Z':
		return Piece(letter-'A') + 1, true
	case letter >= 'a' && letter <= 'z':
		return (Piece(letter-'a') + 1) | blackBit, true
	default:
		return 0, false
	}
}

// Letter is upper case for White.
func (p Piece) Letter() byte {
	if p.Black() {
		return 'a' + byte(p&kindBits) - 1
	}
	return 'A' + byte(p&kindBits) - 1
}

// Black reports whose it is.
func (p Piece) Black() bool { return p&blackBit != 0 }

func (p Piece) unmoved() bool { return p&unmovedBit != 0 }
func (p Piece) royal() bool   { return p&royalBit != 0 }
func (p Piece) moved() Piece  { return p &^ unmovedBit }

// forwards is 1 for White and -1 for Black, whose moves are turned half round.
func (p Piece) forwards() int {
	if p.Black() {
		return -1
	}
	return 1
}
