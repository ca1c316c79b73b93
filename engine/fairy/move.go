package fairy

import core "github.com/rollroom/rollroom/internal/fairy"

// Move is all that one turn changes. Two are equal if they change the same.
type Move core.Move

// From returns the square of the piece that moves.
func (m Move) From() Square { return Square(core.Move(m).From()) }

// To returns where it ends, which may be where it began.
func (m Move) To() Square { return Square(core.Move(m).To()) }

// Promotion returns what it becomes, or 0.
func (m Move) Promotion() Piece { return Piece(core.Move(m).Promotion()) }

// Initial reports whether the move is one of the piece's first moves, as a double step is.
func (m Move) Initial() bool { return core.Move(m).Initial() }

// Castling reports whether the move is one.
func (m Move) Castling() bool { return core.Move(m).Castling() }

// Carried returns the way of a second piece: a castling partner, or one that is unloaded.
func (m Move) Carried() (from, to Square, ok bool) {
	start, end, ok := core.Move(m).Carried()
	return Square(start), Square(end), ok
}

func movesOf(list []core.Move) []Move { return each(list, func(m core.Move) Move { return Move(m) }) }

// Entry is a move with the two ways of naming it.
type Entry struct {
	Move
	// Name is the two squares and any promotion, as in "e7e8q", then "xd5" for each
	// victim on the way and "@a3" for an unloading. Where that leaves moves alike it
	// adds "&h1" for a castling partner, "xd5" for a victim en passant, and "/b3"
	// for each en-passant square.
	Name string
	// Clicks are the squares that a person chooses. None are the start of another
	// move's. Promotions share theirs, as can two moves of a very odd piece.
	Clicks []Square
}

// Entries names all the moves of a position. They are needed together, since a
// move is asked for no more than sets it apart from the others.
func Entries(moves []Move) []Entry {
	return each(core.Entries(each(moves, func(m Move) core.Move { return core.Move(m) })), entryOf)
}

func entryOf(e core.Entry) Entry { return Entry{Move(e.Move), e.Name, squaresOf(e.Clicks)} }
