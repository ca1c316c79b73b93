package fairy

import (
	"fmt"
	"iter"
	"strconv"
)

// Board is pieces on squares, with no rules. Copying one copies all of it.
type Board struct {
	files, ranks int
	cells        [maxSide * rankStride]Piece
	white, black squareSet // where each side stands; set keeps them true
	// The piece on lastMover can be taken en passant on any square of trail.
	lastMover Square
	trail     squares
}

// NewBoard returns an empty board of 2 to 12 squares each way.
func NewBoard(files, ranks int) (*Board, error) {
	if min(files, ranks) < 2 || max(files, ranks) > maxSide {
		return nil, fmt.Errorf("a board has 2 to %d files and ranks, not %dx%d", maxSide, files, ranks)
	}
	return &Board{files: files, ranks: ranks}, nil
}

// Size returns how many files and ranks the board has.
func (b *Board) Size() (files, ranks int) { return b.files, b.ranks }

// Square reads a name such as "e4".
func (b *Board) Square(name string) (Square, error) {
	if name != "" {
		file := int(name[0]) - 'a'
		rank, _ := strconv.Atoi(name[1:])
		if b.contains(file, rank-1) && squareAt(file, rank-1).String() == name {
			return squareAt(file, rank-1), nil
		}
	}
	return 0, fmt.Errorf("%.8q is not a square of a board of %dx%d", name, b.files, b.ranks)
}

// At returns the piece on a square, or 0.
func (b *Board) At(s Square) Piece { return b.cells[s] }

// Put sets up a piece by its letter, which is upper case for White. A K is royal.
func (b *Board) Put(s Square, letter byte, unmoved bool) error {
	piece, ok := pieceOf(letter)
	if !ok {
		return fmt.Errorf("a piece is a letter from A to Z, not %q", letter)
	}
	if unmoved {
		piece |= unmovedBit
	}
	if letter == 'K' || letter == 'k' {
		piece |= royalBit
	}
	b.set(s, piece)
	return nil
}

// set puts a piece, or 0, on a square.
func (b *Board) set(s Square, piece Piece) {
	b.white.remove(s)
	b.black.remove(s)
	if b.cells[s] = piece; piece != 0 {
		b.side(piece.Black()).add(s)
	}
}

func (b *Board) side(black bool) *squareSet {
	if black {
		return &b.black
	}
	return &b.white
}

// AllowEnPassant lets the piece on victim be taken by a move to any of the squares.
func (b *Board) AllowEnPassant(victim Square, on ...Square) {
	b.lastMover, b.trail = victim, ""
	for _, s := range on {
		b.trail = b.trail.with(s)
	}
}

// Pieces yields every piece with its square, from a1 and rank by rank.
func (b *Board) Pieces() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		all := b.white
		for i := range all {
			all[i] |= b.black[i]
		}
		for s := range all.each {
			if !yield(s, b.cells[s]) {
				return
			}
		}
	}
}

// Captures returns the squares of the pieces that a move would remove, in order.
func (b *Board) Captures(m Move) []Square {
	taken := m.victims.all()
	if b.landsOnVictim(m) {
		taken = append(taken, m.to)
	}
	return taken
}

func (b *Board) landsOnVictim(m Move) bool {
	return b.cells[m.to] != 0 && m.to != m.from && m.carryFrom != m.to
}

// takesFoe reports whether a move removes a piece of the other side.
func (b *Board) takesFoe(m Move) bool {
	foes := b.side(!b.cells[m.from].Black())
	for i := range len(m.victims) {
		if foes.has(Square(m.victims[i])) {
			return true
		}
	}
	return foes.has(m.to) && b.landsOnVictim(m)
}

func (b *Board) contains(file, rank int) bool {
	return uint(file) < uint(b.files) && uint(rank) < uint(b.ranks)
}

// shift returns the square that is a vector from s, if that is on the board.
func (b *Board) shift(s Square, by vector) (Square, bool) {
	file, rank := s.File()+by.x, s.Rank()+by.y
	return squareAt(file, rank), b.contains(file, rank)
}

// depth counts the ranks between a square and the first rank of a piece's owner.
func (b *Board) depth(s Square, piece Piece) int {
	if piece.Black() {
		return b.ranks - 1 - s.Rank()
	}
	return s.Rank()
}

func (b *Board) play(m Move) {
	mover, carried := b.cells[m.from].moved(), Piece(0)
	if m.promotion != 0 {
		mover = m.promotion
	}
	if m.carryFrom != noSquare {
		carried = b.cells[m.carryFrom].moved()
		b.set(m.carryFrom, 0)
	}
	for i := range len(m.victims) {
		b.set(Square(m.victims[i]), 0)
	}
	b.set(m.from, 0)
	b.set(m.to, mover)
	if carried != 0 {
		b.set(m.carryTo, carried)
	}
	b.lastMover, b.trail = m.to, m.trail
}
