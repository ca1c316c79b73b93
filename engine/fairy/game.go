package fairy

import (
	"errors"
	"fmt"
	"slices"
)

const (
	maxQuietMoves = 100
	maxMoves      = 5000
	repetitions   = 3
)

// Ending is why a game is over.
type Ending uint8

// After Checkmate and RoyalCaptured the side to move has lost. The rest are draws.
const (
	Ongoing Ending = iota
	Checkmate
	RoyalCaptured
	Stalemate
	Repetition // the same position for the third time
	// NoProgress is 100 moves with no capture and no move of a piece that can
	// promote, 5,000 moves in all, or two bare kings where mate wins.
	NoProgress
)

// Game is a position with what it takes to judge its end. It never changes.
type Game struct {
	position Position
	quiet    int      // moves since the last progress
	played   int      // both sides' moves, as the FEN counts them
	seen     []uint64 // the positions since the last progress, this one included
	ending   Ending
}

// Start returns a game from the variant's own set-up.
func (v *Variant) Start() *Game {
	game := &Game{position: v.start}
	game.judge()
	return game
}

// Position returns the position, for reading.
func (g *Game) Position() *Position { return &g.position }

// Ending returns Ongoing until the game is over.
func (g *Game) Ending() Ending { return g.ending }

// Entries returns the moves that can be played; none once the game is over.
func (g *Game) Entries() []Entry {
	if g.ending != Ongoing {
		return nil
	}
	return Entries(g.position.Moves())
}

// Play returns the game after the move with that [Entry.Name], and the move.
func (g *Game) Play(name string) (*Game, Move, error) {
	if g.ending != Ongoing {
		return nil, Move{}, errors.New("the game is over")
	}
	entries := g.Entries()
	at := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == name })
	if at < 0 {
		return nil, Move{}, fmt.Errorf("%.40q is not a legal move", name)
	}
	m := entries[at].Move
	next := &Game{position: g.position.After(m), played: g.played + 1}
	if !g.position.progresses(m) {
		next.quiet, next.seen = g.quiet+1, slices.Clip(g.seen)
	}
	next.judge()
	return next, m, nil
}

func (g *Game) judge() {
	p := &g.position
	key := p.key()
	times := 1
	for _, earlier := range g.seen {
		if earlier == key {
			times++
		}
	}
	g.seen = append(g.seen, key)
	switch stuck := len(p.Moves()) == 0; {
	case stuck && !p.Beaten():
		g.ending = Stalemate
	case stuck && p.variant.mateWins:
		g.ending = Checkmate
	case stuck:
		g.ending = RoyalCaptured
	case times >= repetitions:
		g.ending = Repetition
	case p.exhausted(g.quiet, g.played):
		g.ending = NoProgress
	}
}

// exhausted reports whether the game is drawn by NoProgress, unless the mover has no move.
func (p *Position) exhausted(quiet, played int) bool {
	return quiet >= maxQuietMoves || played >= maxMoves || p.variant.mateWins && p.bare()
}

func (p *Position) bare() bool {
	for _, piece := range p.board.Pieces() {
		if !piece.royal() {
			return false
		}
	}
	return true
}
