package fairy

import (
	"slices"

	core "github.com/rollroom/rollroom/internal/fairy"
)

// MaxDefinition is the most bytes that a variant's definition can have.
const MaxDefinition = core.MaxDefinition

// Variant is a set of rules. Its fields are for reading.
type Variant struct {
	Name, About string
	// Kinds are its pieces, in the order of its definition.
	Kinds []*Kind

	inner *core.Variant
}

// Kind is one of a variant's pieces. Its fields are for reading.
type Kind struct {
	Letter      byte // upper case
	Name, About string
	Value       int // in hundredths of a pawn
	Movement    *Movement

	promotes bool
}

// ParseVariant reads a definition in the format of docs/variant-files.md. An error names its line.
func ParseVariant(text string) (*Variant, error) {
	v, err := core.ParseVariant(text)
	if err != nil {
		return nil, err
	}
	kinds := each(v.Kinds, func(k *core.Kind) *Kind {
		return &Kind{k.Letter, k.Name, k.About, k.Value, (*Movement)(k.Movement), k.Promotes()}
	})
	return &Variant{v.Name, v.About, kinds, v}, nil
}

// Kind returns what a piece is, or nil if the variant has none with its letter.
func (v *Variant) Kind(p Piece) *Kind {
	if at := slices.Index(v.inner.Kinds, v.inner.Kind(core.Piece(p))); at >= 0 {
		return v.Kinds[at]
	}
	return nil
}

// Royal reports whether a piece is the one whose loss ends the game.
func (v *Variant) Royal(p Piece) bool { return v.inner.Royal(core.Piece(p)) }

// Promotes reports whether the piece is of a kind that can, for either side.
func (k *Kind) Promotes() bool { return k.promotes }

// Start returns a game from the variant's own set-up.
func (v *Variant) Start() *Game { return v.gameOf(v.inner.Start()) }

// ParseFEN returns a game from a position as [Game.FEN] writes it; the
// counters may be left out. A piece counts as unmoved where the set-up has it,
// unless the castling rights deny that.
func (v *Variant) ParseFEN(fen string) (*Game, error) {
	game, err := v.inner.ParseFEN(fen)
	if err != nil {
		return nil, err
	}
	return v.gameOf(game), nil
}

func (v *Variant) gameOf(game *core.Game) *Game { return &Game{game, Position{*game.Position(), v}} }
