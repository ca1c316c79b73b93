package fairy

import (
	"errors"
	"fmt"
	"slices"
)

// Ending is why a game is over.
type Ending uint8

// [Game.Outcome] says who has won. Unless the [Rules] say otherwise, the side to move has
// lost after Checkmate and RoyalCaptured, and Stalemate, Repetition and NoProgress are draws.
const (
	Ongoing Ending = iota
	Checkmate
	RoyalCaptured
	Stalemate
	Repetition // the same position, usually for the third time
	// NoProgress is too many moves, usually 100, with no capture and no move of a piece
	// that can promote; 5,000 moves in all; or two bare kings where only mate wins.
	NoProgress
	GoalReached
	Extinct // by [Extinction], or a bare royal piece
	ChecksGiven
	PerpetualCheck
	LinedUp
)

// Game is a position with what it takes to judge its end. It never changes.
type Game struct {
	position Position
	history
	seen []uint64 // the positions since the last progress, this one included
	verdict
}

// Start returns a game from the variant's own set-up.
func (v *Variant) Start() *Game { return begin(v.start, history{played: sideOf(v.start.black)}) }

func begin(p Position, h history) *Game {
	game := &Game{position: p, history: h.startingAt(&p)}
	game.judge()
	return game
}

// Position returns the position, for reading.
func (g *Game) Position() *Position { return &g.position }

// Ending returns Ongoing until the game is over.
func (g *Game) Ending() Ending { return g.ending }

// Outcome returns how the game stands for the side to move.
func (g *Game) Outcome() Outcome { return g.outcome }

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
	m, found := named(g.Entries(), name)
	if !found { // old records can name a move that is no longer listed
		m, found = named(Entries(g.position.legal()), name)
	}
	if !found {
		return nil, Move{}, fmt.Errorf("%.40q is not a legal move", name)
	}
	next := &Game{position: g.position.After(m)}
	if next.history = g.after(&g.position, m, &next.position); next.quiet > 0 {
		next.seen = slices.Clip(g.seen)
	}
	next.judge()
	return next, m, nil
}

func named(entries []Entry, name string) (Move, bool) {
	for _, e := range entries {
		if e.Name == name {
			return e.Move, true
		}
	}
	return Move{}, false
}

func (g *Game) judge() {
	p := &g.position
	g.seen = append(g.seen, p.key())
	if g.verdict = p.decided(); g.ending != Ongoing {
		return
	}
	if len(p.legal()) == 0 {
		g.verdict = p.stuck()
	} else if g.verdict = g.repetition(p, g.seen, 0); g.ending == Ongoing && g.exhausted(p) {
		g.verdict = verdict{NoProgress, p.withOdds(Drawn)}
	}
}
