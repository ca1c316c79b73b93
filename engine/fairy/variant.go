package fairy

// maxSideSteps bounds the work of listing one side's moves; see maxSteps.
const maxSideSteps = 50_000

// Variant is a set of rules. Its fields are for reading.
type Variant struct {
	Name, About string
	// Kinds are its pieces, in the order of its definition.
	Kinds []*Kind

	byLetter       [kindBits + 1]*Kind
	royal          Piece
	mateWins       bool
	promotionRanks int
	start          Position
}

// Kind is one of a variant's pieces. Its fields are for reading.
type Kind struct {
	Letter      byte // upper case
	Name, About string
	Value       int // in hundredths of a pawn
	Movement    *Movement

	promotions []Piece
}

// Kind returns what a piece is, or nil if the variant has none with its letter.
func (v *Variant) Kind(p Piece) *Kind { return v.byLetter[p&kindBits] }

// Royal reports whether a piece is the one whose loss ends the game.
func (v *Variant) Royal(p Piece) bool { return p&kindBits == v.royal }

// Promotes reports whether the piece is of a kind that can.
func (k *Kind) Promotes() bool { return len(k.promotions) > 0 }

// worstSteps adds up a side's pieces, each as the busiest that it can become.
func (p *Position) worstSteps(black bool) (total int) {
	for _, piece := range p.board.Pieces() {
		if kind := p.variant.Kind(piece); piece.Black() == black {
			steps := kind.Movement.steps
			for _, becomes := range kind.promotions {
				steps = max(steps, p.variant.Kind(becomes).Movement.steps)
			}
			total += steps
		}
	}
	return total
}
