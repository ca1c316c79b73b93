package fairy

// maxSideSteps bounds the work of listing one side's moves; see maxSteps.
const maxSideSteps = 50_000

// Variant is a set of rules. Its fields are for reading.
type Variant struct {
	Name, About string
	// Group is one of [Groups].
	Group string
	// Kinds are its pieces, in the order of its definition.
	Kinds []*Kind
	Rules Rules

	byLetter [kindBits + 1]*Kind
	// needsMaterial says that a game can be won only by a mate on an open board, as material.go assumes.
	needsMaterial bool
	start         Position
}

// Kind is one of a variant's pieces. Its fields are for reading.
type Kind struct {
	Letter      byte // upper case
	Name, About string
	Value       int // in hundredths of a pawn
	Movement    *Movement

	// promotions is nil for a side whose piece does not promote, and empty if there is nothing for it to become.
	promotions Sides[[]Piece]
	progress   Sides[counted]
}

// Kind returns what a piece is, or nil if the variant has none with its letter.
func (v *Variant) Kind(p Piece) *Kind { return v.byLetter[p&kindBits] }

// Royal reports whether a piece is the one whose loss ends the game.
func (v *Variant) Royal(p Piece) bool { return (p & kindBits).Letter() == v.Rules.Royal.Of(p.Black()) }

// Promotes reports whether the piece is of a kind that can, for either side.
func (k *Kind) Promotes() bool { return len(k.promotions[0])+len(k.promotions[1]) > 0 }

// Promotions returns what a side's piece can become, for reading. It is nil if the piece does not promote.
// If it is empty and not nil, a forced promotion keeps the piece out of the zone.
func (k *Kind) Promotions(black bool) []Piece { return k.promotions.Of(black) }

// worstSteps adds up a side's pieces, each as the busiest that it can become.
func (p *Position) worstSteps(black bool) (total int) {
	for _, piece := range p.board.Pieces() {
		if kind := p.variant.Kind(piece); piece.Black() == black {
			steps := kind.Movement.steps
			for _, becomes := range kind.promotions.Of(black) {
				steps = max(steps, p.variant.Kind(becomes).Movement.steps)
			}
			total += steps
		}
	}
	return total
}
