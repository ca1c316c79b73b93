package arena

import "math"

const (
	// z95 is the number of standard errors either side of a 95% interval.
	z95 = 1.959964
	// Wald's bound for a sequential test that errs 5% of the time either way.
	decisive = 2.944439 // ln 19
	// With fewer pairs than this, their spread is too rough to test by.
	leastPairs = 30
)

// Estimate is the mean of A's score in some pairs of games.
type Estimate struct{ pairs, sum, squares float64 }

func (e *Estimate) add(score float64) {
	e.pairs, e.sum, e.squares = e.pairs+1, e.sum+score, e.squares+score*score
}

// Score returns the mean. It needs a pair.
func (e Estimate) Score() float64 { return e.sum / e.pairs }

// variance is that of one pair.
func (e Estimate) variance() float64 {
	return max(0, e.squares-e.sum*e.Score()) / max(1, e.pairs-1)
}

// Interval returns a 95% confidence interval for the mean, which is rough with few pairs.
func (e Estimate) Interval() (low, high float64) {
	if e.pairs < 2 {
		return 0, 1
	}
	radius := z95 * math.Sqrt(e.variance()/e.pairs)
	return e.Score() - radius, e.Score() + radius
}

// Verdict is what a sequential test has found.
type Verdict string

// The verdicts of [Estimate.Test].
const (
	Undecided Verdict = "undecided"
	Gain      Verdict = "gain"
	NoGain    Verdict = "no gain"
)

// Test weighs an even score against one that is higher by gain. It may be asked after every pair.
func (e Estimate) Test(gain float64) Verdict {
	if e.pairs < leastPairs {
		return Undecided
	}
	// One lopsided pair is assumed, lest a run of split pairs pass for certainty.
	variance := e.variance() + 0.25/e.pairs
	switch evidence := e.pairs * gain * (e.Score() - 0.5 - gain/2) / variance; {
	case evidence >= decisive:
		return Gain
	case evidence <= -decisive:
		return NoGain
	default:
		return Undecided
	}
}
