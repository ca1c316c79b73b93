package engine

// Square numbers the board rank by rank: a1 is 0, h1 is 7 and h8 is 63.
type Square uint8

// File returns the column, from 0 for the a-file to 7.
func (s Square) File() int { return int(s % 8) }

// Rank returns the row, from 0 for White's first rank to 7.
func (s Square) Rank() int { return int(s / 8) }

// String returns the square's name, such as "e4".
func (s Square) String() string { return string(s.appendName(nil)) }

func (s Square) appendName(dst []byte) []byte {
	return append(dst, 'a'+byte(s.File()), '1'+byte(s.Rank()))
}

func parseSquare(name string) (Square, bool) {
	if len(name) != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8' {
		return 0, false
	}
	return Square(name[0] - 'a' + 8*(name[1]-'1')), true
}
