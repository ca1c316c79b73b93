package fairy

import "slices"

// Rules is all of a variant but its pieces and set-up. The engine plays by these
// fields, so a page that is worded from them is true. They are for reading.
type Rules struct {
	// Royal is the upper-case letter of the piece that a side must not lose, or 0.
	Royal Sides[byte]
	// MateWins is false if there is no check, and a royal piece is simply taken.
	MateWins    bool
	BlackStarts bool
	MustCapture bool
	NoChecks    bool // no move may give check
	NoFacing    bool // the royal pieces may not see each other along a file or rank
	// Checks is how many checks win the game for a side, or 0.
	Checks     Sides[int]
	Promotion  Promotion
	Castlings  Sides[[]Castling]
	Goal       Goal
	Extinction Extinction
	LineUp     LineUp
	Results    Results
}

// Promotion says where pieces promote.
type Promotion struct {
	Zone     Sides[Region]
	Optional bool
}

// Goal is a win by reaching squares. A side whose Squares are empty has none.
type Goal struct {
	Squares Sides[Region]
	Piece   Sides[byte] // an upper-case letter, or 0 for any piece
	Count   int         // how many must stand there
	Blocked bool        // one is enough once all the squares are occupied
	Reply   bool        // the other side has one more move, with which Black can draw by arriving too
}

// Extinction ends the game when a side is down to Count pieces of one of the kinds, or in all.
type Extinction struct {
	Kinds  string // upper-case letters
	All    bool
	Count  int
	Result Outcome // for that side; Undecided if the variant has no such rule
}

// Results says what the usual endings mean for the side to move.
type Results struct {
	Checkmate, Stalemate, Repetition Outcome
	// Repetitions and QuietMoves end the game, unless they are 0. Both sides' moves count.
	Repetitions, QuietMoves int
	PerpetualCheckLoses     bool
	// BareRoyalLoses unless it bares the other with its next move, which is a draw.
	BareRoyalLoses bool
	// WinsDraws is true for a side that wins by any ending on the board that would be a draw.
	WinsDraws Sides[bool]
}

func (r *Rules) countsChecks() bool { return r.Checks != Sides[int]{} }

func (r *Rules) races() bool { return r.Goal.Squares != Sides[Region]{} }

// onlyMateWins reports whether both sides have the same royal piece, and nothing else decides a game.
func (r *Rules) onlyMateWins() bool {
	usual := Results{Checkmate: Lost, Stalemate: Drawn, Repetition: Drawn, Repetitions: r.Results.Repetitions, QuietMoves: r.Results.QuietMoves}
	return r.MateWins && r.Royal[0] != 0 && r.Royal[0] == r.Royal[1] && r.Results == usual &&
		!r.countsChecks() && !r.races() && r.Extinction.Result == Undecided && r.LineUp.Count == 0
}

// Groups are the values of [Variant.Group], in the order of a menu: traditional games,
// chess with another set-up or rule, other pieces, small boards, races to a square,
// games about losing or taking pieces, and games without a royal piece that are none of these.
func Groups() []string {
	return []string{"classic", "chess", "fairy", "small", "race", "capture", "abstract"}
}

// usualGroup is for a definition that names none.
func (v *Variant) usualGroup() string {
	const smallArea = 36
	royal, board := v.Rules.Royal != Sides[byte]{}, &v.start.board
	orthodox := func(k *Kind) bool {
		return slices.Contains([]string{"King", "Queen", "Rook", "Bishop", "Knight", "Pawn"}, k.Name)
	}
	switch {
	case royal && !every(v.Kinds, orthodox):
		return "fairy"
	case v.Rules.races():
		return "race"
	case v.Rules.Extinction.Result != Undecided || v.Rules.MustCapture:
		return "capture"
	case !royal:
		return "abstract"
	case board.files*board.ranks <= smallArea:
		return "small"
	default:
		return "chess"
	}
}
