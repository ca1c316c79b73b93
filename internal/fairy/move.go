package fairy

import "slices"

// Move is all that one turn changes. Two are equal if they change the same.
type Move struct {
	effect
	initial bool // only an unmoved piece can make it
	shot    bool // its last victim is taken out and back from the destination
}

// effect is what tells a move from another, whatever its path.
type effect struct {
	from, to Square
	// A castling partner, or the piece that is unloaded from the destination.
	carryFrom, carryTo Square
	promotion          Piece
	castling           bool
	enPassant          bool    // the last of victims is taken so
	victims            squares // those that are not on the destination, in order
	trail              squares // where the mover can then be taken en passant
}

// From returns the square of the piece that moves.
func (m Move) From() Square { return m.from }

// To returns where it ends, which may be where it began.
func (m Move) To() Square { return m.to }

// Promotion returns what it becomes, or 0.
func (m Move) Promotion() Piece { return m.promotion }

// Initial reports whether the move is one of the piece's first moves, as a double step is.
func (m Move) Initial() bool { return m.initial }

// Castling reports whether the move is one.
func (m Move) Castling() bool { return m.castling }

// Carried returns the way of a second piece: a castling partner, or one that is unloaded.
func (m Move) Carried() (from, to Square, ok bool) {
	return m.carryFrom, m.carryTo, m.carryFrom != noSquare
}

func (m Move) unloads() bool { return m.carryFrom != noSquare && !m.castling }

// withoutTwins drops each move that another repeats while leaving no more en-passant
// squares, as when one term gives a double step with its trail and another without.
func withoutTwins(moves []Move) []Move {
	for i := len(moves) - 1; i >= 0; i-- {
		m := moves[i]
		if m.trail == "" {
			continue
		}
		for j, twin := range moves {
			if j == i || twin.to != m.to || !every(twin.trail.all(), m.trail.has) {
				continue
			}
			if twin.trail = m.trail; twin.effect == m.effect {
				moves = slices.Delete(moves, i, i+1)
				break
			}
		}
	}
	return moves
}

// chosenVictims are those that a person has to point out.
func (m Move) chosenVictims() squares {
	if m.enPassant {
		return m.victims[:len(m.victims)-1]
	}
	return m.victims
}
