package main

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

const (
	// lambda is how far a target trusts the rest of the game over the next estimate.
	lambda = 0.6
	// exploration is the share of turns played at random, so that the network
	// also learns what poor positions are worth.
	exploration = 0.04
)

var selfPlayEffort = search.Effort{Positions: 1500, Keep: 3, Slack: 0.25, Thin: 32}

// sample is a board, and its mover's chance if the roll captures no king.
type sample struct {
	features []judge.Feature
	target   float32
}

// selfPlay returns the samples of so many games. Each game has its own random
// stream, so the number of cores does not change the result.
func selfPlay(network *judge.Network, games int, seed uint64) []sample {
	byGame := make([][]sample, games)
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			searcher := search.Searcher{Network: network}
			for i := worker; i < games; i += workers {
				byGame[i] = samplesOf(playGame(&searcher, rand.New(rand.NewPCG(seed, uint64(i)))))
			}
		})
	}
	group.Wait()
	return slices.Concat(byGame...)
}

// step is a turn that did not capture the king.
type step struct {
	before engine.Game
	best   search.Candidate
	// strayed is set if a random turn was played in place of the best.
	strayed bool
}

func playGame(searcher *search.Searcher, random *rand.Rand) (steps []step) {
	die := func() engine.Kind { return engine.Kind(1 + random.IntN(6)) }
	for game := engine.NewGame(); ; {
		before := game
		if game.Roll([3]engine.Kind{die(), die(), die()}) != nil || game.KingCapture() != nil {
			return steps
		}
		shortlist, _ := searcher.Shortlist(game, selfPlayEffort)
		s := step{before, searcher.Verify(shortlist, 0)[0], random.Float64() < exploration}
		steps = append(steps, s)
		if s.strayed {
			game = randomSuccessor(game, random)
		} else {
			game = s.best.Next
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

// samplesOf computes TD(lambda) targets from the end of the game back. King
// captures enter by their exact chance and not by whether they came up, which
// takes most of the luck out of the targets.
func samplesOf(steps []step) []sample {
	samples := make([]sample, len(steps))
	var features judge.Features
	for i, s := range slices.Backward(steps) {
		target := s.best.Chance
		if i+1 < len(steps) && !s.strayed && s.best.Safe > 0 {
			survival := s.best.Chance / s.best.Safe
			target += lambda * (survival*float64(1-samples[i+1].target) - target)
		}
		board := judge.BoardOf(&s.before)
		features.Measure(&board)
		samples[i] = sample{slices.Clone(features.List()), float32(target)}
	}
	return samples
}
