package bot

import (
	"sync"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

// glance is as much of a roll as Advantage has time for.
var glance = search.Effort{Positions: 24, Keep: 1, Thin: 4}

// glancers are reused, since a server asks for the advantage at every turn that has a spectator.
var glancers = sync.Pool{New: func() any { return &search.Searcher{Judge: judge.Tuned().Judge()} }}

// Advantage returns Expert's estimate, from 0 to 1, of the chance that side wins
// if both play as it does. A draw counts as half, and the two sides' chances add
// up to 1. It may be asked at any point of a turn, and takes tens of microseconds.
func Advantage(game engine.Game, side engine.Side) float64 {
	if game.Mover() != side {
		return 1 - moversChance(game)
	}
	return moversChance(game)
}

func moversChance(game engine.Game) float64 {
	switch game.Outcome() {
	case engine.Drawn:
		return 0.5
	case engine.WhiteWins, engine.BlackWins:
		return 1 // the winner stays the mover
	}
	searcher := glancers.Get().(*search.Searcher)
	defer glancers.Put(searcher)
	if !game.Rolled() {
		return 1 - judge.Survival(game.Danger(game.Mover()))*(1-searcher.Safe(game))
	}
	if game.KingCapture() != nil {
		return 1
	}
	shortlist, whole := searcher.Shortlist(game, glance)
	chance := searcher.Verify(shortlist, 0)[0].Chance
	if !whole {
		// A roll with so many turns is seldom worse than an average one.
		return max(chance, searcher.Safe(game))
	}
	return chance
}
