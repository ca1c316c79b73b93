package fairy

import (
	"iter"

	core "github.com/rollroom/rollroom/internal/fairy"
)

// Square is a place on a board. The zero value is a1.
type Square uint8

// File counts from 0, for the a-file.
func (s Square) File() int { return core.Square(s).File() }

// Rank counts from 0, for White's first.
func (s Square) Rank() int { return core.Square(s).Rank() }

// String returns "a1" to "l12".
func (s Square) String() string { return core.Square(s).String() }

// Piece is what stands on a square. The zero value is none.
type Piece uint8

// Letter is upper case for White.
func (p Piece) Letter() byte { return core.Piece(p).Letter() }

// Black reports whose it is.
func (p Piece) Black() bool { return core.Piece(p).Black() }

// Board is pieces on squares, with no rules. Copying one copies all of it.
type Board core.Board

func (b *Board) inner() *core.Board { return (*core.Board)(b) }

// NewBoard returns an empty board of 2 to 12 squares each way.
func NewBoard(files, ranks int) (*Board, error) {
	board, err := core.NewBoard(files, ranks)
	return (*Board)(board), err
}

// Size returns how many files and ranks the board has.
func (b *Board) Size() (files, ranks int) { return b.inner().Size() }

// Square reads a name such as "e4".
func (b *Board) Square(name string) (Square, error) {
	s, err := b.inner().Square(name)
	return Square(s), err
}

// At returns the piece on a square, or 0.
func (b *Board) At(s Square) Piece { return Piece(b.inner().At(core.Square(s))) }

// Put sets up a piece by its letter, which is upper case for White. A K is royal.
func (b *Board) Put(s Square, letter byte, unmoved bool) error {
	return b.inner().Put(core.Square(s), letter, unmoved)
}

// AllowEnPassant lets the piece on victim be taken by a move to any of the squares.
func (b *Board) AllowEnPassant(victim Square, on ...Square) {
	b.inner().AllowEnPassant(core.Square(victim), each(on, func(s Square) core.Square { return core.Square(s) })...)
}

// Pieces yields every piece with its square, from a1 and rank by rank.
func (b *Board) Pieces() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		b.inner().Pieces()(func(s core.Square, p core.Piece) bool { return yield(Square(s), Piece(p)) })
	}
}

// Captures returns the squares of the pieces that a move would remove, in order.
func (b *Board) Captures(m Move) []Square { return squaresOf(b.inner().Captures(core.Move(m))) }

func squaresOf(list []core.Square) []Square {
	return each(list, func(s core.Square) Square { return Square(s) })
}

// each converts a list, and leaves nil as it is.
func each[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
