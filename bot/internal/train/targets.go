package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

// lambda is how far a target trusts the rest of the game over the next estimate.
const lambda = 0.6

// A roll has a trait for each die and each pair of dice that it may hold.
const traitCount = 6 + 21

// sample is a position as the model sees it. Chances are the mover's, given a roll that captures no king.
//
// Most of the difference between one estimate and the next is the luck of the roll. So the model also
// learns what each trait of a roll is worth in a position, and that is taken out of the targets.
// Traits are centred on their mean, so however poor those guesses, they do not bias a target.
type sample struct {
	*position
	chance, luck   float32
	traits         [traitCount]float32
	miss, luckMiss float32
}

func newSample(p *position, survey *judge.Survey, logOdds float32, worths []float32) sample {
	s := sample{position: p, chance: float32(judge.Chance(float64(logOdds)))}
	if !p.leadsOn() {
		return s
	}
	counts := [engine.King + 1]int{0: 1} // the kind 0 stands for any die
	for _, die := range p.dice {
		counts[die]++
	}
	trait := 0
	for a := engine.Pawn; a <= engine.King; a++ {
		for b := range a + 1 {
			s.traits[trait] = -survey.SafeShare(a, b)
			if counts[a] > 0 && counts[b] > 0 && (a != b || counts[a] > 1) {
				s.traits[trait]++
			}
			s.luck += s.traits[trait] * worths[trait] * s.chance * (1 - s.chance)
			trait++
		}
	}
	return s
}

// surprise is how much more than its chance the best turn left the mover with.
func (s *sample) surprise(next *sample) float32 {
	return next.survival()*(1-next.chance) - s.chance
}

// survival counts king captures by their exact chance, and not by whether they came up.
func (s *sample) survival() float32 { return float32(judge.Survival(int(s.danger))) }

// setMisses finds how far each estimate is above its TD(lambda) target, from the ends of the games back.
func setMisses(samples []sample) {
	for i := range slices.Backward(samples) {
		if s := &samples[i]; s.leadsOn() {
			next := &samples[i+1]
			s.luckMiss = s.luck - s.surprise(next)
			s.miss = s.luckMiss - lambda*next.survival()*next.miss
		}
	}
}

// fit sums the squared surprises of some samples, with and without the luck.
type fit struct{ count, plain, unexplained float64 }

func (f *fit) add(samples []sample) {
	for i := range samples {
		if s := &samples[i]; s.leadsOn() {
			surprise := float64(s.surprise(&samples[i+1]))
			f.count++
			f.plain += surprise * surprise
			f.unexplained += (surprise - float64(s.luck)) * (surprise - float64(s.luck))
		}
	}
}

func (f fit) String() string {
	return fmt.Sprintf("%.0f new turns, missed by %.4f, or %.4f without their luck", f.count, math.Sqrt(f.plain/f.count), math.Sqrt(f.unexplained/f.count))
}
