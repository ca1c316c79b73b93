package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

func trained(seed uint64) (last *judge.Large) {
	train(2, 3, seed, func(_ int, network *judge.Large, _ fit) { last = network })
	return last
}

func TestTheSeedAloneDecidesTheWeights(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := trained(1)
	runtime.GOMAXPROCS(3)
	if *trained(1) != *alone {
		t.Error("three workers made other weights than one")
	}
	if *trained(2) == *alone {
		t.Error("another seed made the same weights")
	}
}

func TestTraitsAverageNothingOverTheSafeRolls(t *testing.T) {
	game, err := engine.ParseDFEN("k7/8/1N6/8/8/8/2P5/1R5K w - - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	p, survey := position{board: judge.BoardOf(&game)}, judge.Survey{}
	survey.Take(&p.board)
	var totals [traitCount]float64
	for _, roll := range judge.Rolls {
		if rolled := game; rolled.Roll(roll.Dice) == nil && rolled.KingCapture() == nil {
			p.dice = roll.Dice
			for i, trait := range newSample(&p, &survey, 0, make([]float32, traitCount)).traits {
				totals[i] += float64(roll.Ways) * float64(trait)
			}
		}
	}
	for i, total := range totals {
		if math.Abs(total) > 1e-4 {
			t.Errorf("trait %d adds up to %v", i, total)
		}
	}
}

func TestTrainingFitsTheGamesAndSurvivesRounding(t *testing.T) {
	random, games := rand.New(rand.NewPCG(1, 0)), play(judge.Tuned().Judge, 8, 1)
	m := newModel(games, random)
	m.train(games, 2, firstRate, random)
	before := m.test(games)
	m.train(games, 20, firstRate, random)
	if after := m.test(games); after.unexplained > before.unexplained/2 {
		t.Errorf("the fit went from %v to %v", before, after)
	}
	rounded := m.rounded().Judge()
	for _, s := range m.batch.samples {
		if logOdds, _ := rounded.Rate(s.board); math.Abs(judge.Chance(logOdds)-float64(s.chance)) > 0.005 {
			t.Fatalf("the rounded network says %.4f, and the model %.4f", judge.Chance(logOdds), s.chance)
		}
	}
}
