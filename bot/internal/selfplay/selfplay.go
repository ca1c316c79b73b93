// Package selfplay plays the games that the networks learn from and are measured by.
package selfplay

import (
	"math/rand/v2"
	"runtime"
	"sync"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

// exploration is the share of turns played at random, so that a network also
// learns what poor positions are worth.
const exploration = 0.04

// Step is a turn that did not capture the king.
type Step struct {
	Before engine.Game
	Dice   [3]engine.Kind
	Best   search.Candidate
	// Strayed is set if a random turn was played in place of the best.
	Strayed bool
}

// Play returns what keep makes of each of so many games. Each game has its own
// random stream, so the number of cores does not change the result.
func Play[T any](newJudge func() judge.Judge, effort search.Effort, games int, seed uint64, keep func([]Step) T) []T {
	kept := make([]T, games)
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			searcher := search.Searcher{Judge: newJudge()}
			for i := worker; i < games; i += workers {
				kept[i] = keep(playGame(&searcher, effort, rand.New(rand.NewPCG(seed, uint64(i)))))
			}
		})
	}
	group.Wait()
	return kept
}

func playGame(searcher *search.Searcher, effort search.Effort, random *rand.Rand) (steps []Step) {
	for game := engine.NewGame(); ; {
		s := Step{Before: game, Dice: roll(random)}
		if game.Roll(s.Dice) != nil || game.KingCapture() != nil {
			return steps
		}
		shortlist, _ := searcher.Shortlist(game, effort)
		s.Best, s.Strayed = searcher.Verify(shortlist, 0)[0], random.Float64() < exploration
		steps = append(steps, s)
		if s.Strayed {
			game = randomSuccessor(game, random)
		} else {
			game = s.Best.Next
		}
	}
}

func randomSuccessor(game engine.Game, random *rand.Rand) (chosen engine.Game) {
	seen := 0
	for _, next := range game.Successors() {
		if seen++; random.IntN(seen) == 0 {
			chosen = next
		}
	}
	return chosen
}
