package main

import (
	"slices"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/bot/internal/selfplay"
)

// lambda is how far a target trusts the rest of the game over the next estimate.
const lambda = 0.6

var selfPlayEffort = search.Effort{Positions: 1500, Keep: 3, Slack: 0.25, Thin: 32}

// sample is a board, and its mover's chance if the roll captures no king.
type sample struct {
	features []judge.Feature
	target   float32
}

// selfPlay returns the samples of so many games.
func selfPlay(network *judge.Network, games int, seed uint64) []sample {
	return slices.Concat(selfplay.Play(network.Judge, selfPlayEffort, games, seed, samplesOf)...)
}

// samplesOf computes TD(lambda) targets from the end of the game back. King
// captures enter by their exact chance and not by whether they came up, which
// takes most of the luck out of the targets.
func samplesOf(steps []selfplay.Step) []sample {
	samples := make([]sample, len(steps))
	var features judge.Features
	for i, s := range slices.Backward(steps) {
		target := s.Best.Chance
		if i+1 < len(steps) && !s.Strayed && s.Best.Safe > 0 {
			survival := s.Best.Chance / s.Best.Safe
			target += lambda * (survival*float64(1-samples[i+1].target) - target)
		}
		board := judge.BoardOf(&s.Before)
		features.Measure(&board)
		samples[i] = sample{slices.Clone(features.List()), float32(target)}
	}
	return samples
}
