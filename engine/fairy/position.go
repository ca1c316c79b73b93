package fairy

import core "github.com/rollroom/rollroom/internal/fairy"

// Position is a board of a variant, with a side to move. Copying one copies all of it.
type Position struct {
	inner   core.Position
	variant *Variant
}

// Board returns the pieces, for reading.
func (p *Position) Board() *Board { return (*Board)(p.inner.Board()) }

// Variant returns the rules that the position is played by.
func (p *Position) Variant() *Variant { return p.variant }

// BlackToMove reports whose turn it is.
func (p *Position) BlackToMove() bool { return p.inner.BlackToMove() }

// Check returns the square of the mover's royal piece, and whether it could be
// taken, by landing on it or otherwise. Where capture wins there is no check.
func (p *Position) Check() (Square, bool) {
	royal, check := p.inner.Check()
	return Square(royal), check
}

// Beaten reports whether the mover, who has no legal move, has lost.
func (p *Position) Beaten() bool { return p.inner.Beaten() }

// Moves returns the legal moves, or none once a goal is reached. A promotion is one for
// each piece on offer, in the variant's order.
func (p *Position) Moves() []Move { return movesOf(p.inner.Moves()) }

// After returns the position that one of its moves leads to.
func (p *Position) After(m Move) Position { return Position{p.inner.After(core.Move(m)), p.variant} }
