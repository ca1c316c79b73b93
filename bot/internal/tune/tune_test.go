package main

import (
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/rollroom/rollroom/bot/internal/judge"
)

func TestTheSeedAloneDecidesTheWeights(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := tune(2, 3, 1, io.Discard)
	runtime.GOMAXPROCS(3)
	if *tune(2, 3, 1, io.Discard) != *alone {
		t.Error("three workers made other weights than one")
	}
	if *tune(2, 3, 2, io.Discard) == *alone {
		t.Error("another seed made the same weights")
	}
}

func TestTrainingFitsTheSamplesAndSurvivesRounding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	m, samples := newModel(random), selfPlay(judge.Tuned(), 6, 1)
	before := m.train(samples, 1, firstRate, random)
	m.train(samples, 25, firstRate, random)
	if after := m.train(samples, 1, firstRate, random); after > before/2 {
		t.Errorf("the error went from %.4f to %.4f", before, after)
	}
	network := judge.NewNetwork(m.rounded())
	for _, s := range samples {
		_, want := m.forward(s.features)
		if got := network.LogOdds(s.features); math.Abs(got-float64(want)) > 0.03 {
			t.Fatalf("the packed network says %.3f, and the model %.3f", got, want)
		}
	}
}
