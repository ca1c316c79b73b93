package fairy

import core "github.com/rollroom/rollroom/internal/fairy"

// Ending is why a game is over.
type Ending uint8

// [Game.Outcome] says who has won. Unless the definition says otherwise, the side to move has
// lost after Checkmate and RoyalCaptured, and Stalemate, Repetition and NoProgress are draws.
const (
	Ongoing       = Ending(core.Ongoing)
	Checkmate     = Ending(core.Checkmate)
	RoyalCaptured = Ending(core.RoyalCaptured)
	Stalemate     = Ending(core.Stalemate)
	Repetition    = Ending(core.Repetition) // the same position, usually for the third time
	// NoProgress is too many moves, usually 100, with no capture and no move of a piece
	// that can promote; 5,000 moves in all; or two bare kings where only mate wins.
	NoProgress     = Ending(core.NoProgress)
	GoalReached    = Ending(core.GoalReached)
	Extinct        = Ending(core.Extinct) // a side has too few pieces, or a bare royal piece
	ChecksGiven    = Ending(core.ChecksGiven)
	PerpetualCheck = Ending(core.PerpetualCheck)
	LinedUp        = Ending(core.LinedUp) // a side has enough pieces on one line
)

// Outcome is how a game stands for the side to move.
type Outcome uint8

// The outcomes.
const (
	Undecided = Outcome(core.Undecided)
	Lost      = Outcome(core.Lost)
	Drawn     = Outcome(core.Drawn)
	Won       = Outcome(core.Won)
)

// Game is a position with what it takes to judge its end. It never changes.
type Game struct {
	inner    *core.Game
	position Position
}

// Position returns the position, for reading.
func (g *Game) Position() *Position { return &g.position }

// Ending returns Ongoing until the game is over.
func (g *Game) Ending() Ending { return Ending(g.inner.Ending()) }

// Outcome returns how the game stands for the side to move.
func (g *Game) Outcome() Outcome { return Outcome(g.inner.Outcome()) }

// Entries returns the moves that can be played; none once the game is over.
func (g *Game) Entries() []Entry { return each(g.inner.Entries(), entryOf) }

// FEN writes the game's position. Castling rights are K and Q for the partners
// on the last file and the first. En passant lists its squares with commas, then
// "@" and the victim unless that stands one rank beyond the last of them. Where checks
// are counted, those that White and Black have still to give follow, as in "3+2".
func (g *Game) FEN() string { return g.inner.FEN() }

// Play returns the game after the move with that [Entry.Name], and the move.
func (g *Game) Play(name string) (*Game, Move, error) {
	next, m, err := g.inner.Play(name)
	if err != nil {
		return nil, Move{}, err
	}
	return g.position.variant.gameOf(next), Move(m), nil
}
