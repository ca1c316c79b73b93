package engine

import "math/bits"

// line is a rank, file or diagonal, split at one square into the squares
// numbered below it and those above it.
type line struct{ below, above bitboard }

// reach returns what a slider sees along the line: everything up to and
// including the nearest piece each way. Subtracting the nearest blocker below
// from the blockers above flips exactly the bits between the two.
func (l line) reach(occupied bitboard) bitboard {
	nearestBelow := bitboard(1) << ((bits.Len64(uint64(l.below&occupied|1)) - 1) & 63)
	above := l.above & occupied
	return (l.below | l.above) & (above ^ (above - nearestBelow))
}

// surroundings is the geometry of the empty board as seen from one square.
type surroundings struct {
	knight, king         bitboard
	straights, diagonals [2]line
}

var around = func() (all [64]surroundings) {
	for s := range Square(64) {
		split := func(files, ranks int) line {
			return line{below: ray(s, -files, -ranks), above: ray(s, files, ranks)}
		}
		one := s.bit().beside()
		two := one.beside() &^ s.bit()
		row := one | s.bit()
		all[s] = surroundings{
			knight:    one<<16 | one>>16 | two<<8 | two>>8,
			king:      one | row<<8 | row>>8,
			straights: [2]line{split(1, 0), split(0, 1)},
			diagonals: [2]line{split(1, 1), split(-1, 1)},
		}
	}
	return all
}()

// ray returns the squares met by repeating a step from s to the board's edge.
func ray(s Square, files, ranks int) (squares bitboard) {
	for f, r := s.File()+files, s.Rank()+ranks; f >= 0 && f < 8 && r >= 0 && r < 8; f, r = f+files, r+ranks {
		squares |= Square(8*r + f).bit()
	}
	return squares
}

func slide(lines *[2]line, occupied bitboard) bitboard {
	return lines[0].reach(occupied) | lines[1].reach(occupied)
}

// attacks returns the squares on which a piece standing on from could capture.
func attacks(piece Piece, from Square, occupied bitboard) bitboard {
	near := &around[from&63]
	switch piece.Kind {
	case Pawn:
		return from.bit().forward(piece.Side).beside()
	case Knight:
		return near.knight
	case Bishop:
		return slide(&near.diagonals, occupied)
	case Rook:
		return slide(&near.straights, occupied)
	case Queen:
		return slide(&near.diagonals, occupied) | slide(&near.straights, occupied)
	default:
		return near.king
	}
}
