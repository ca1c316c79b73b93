package arena

import (
	"math/rand/v2"
	"testing"
)

func TestTheSequentialTestSeldomErrs(t *testing.T) {
	const trials, gain = 500, 0.04
	random := rand.New(rand.NewPCG(1, 2))
	for truth, want := range map[float64]Verdict{0.5: NoGain, 0.5 + gain: Gain} {
		wrong, pairs := 0, 0.0
		for range trials {
			var e Estimate
			for e.Test(gain) == Undecided {
				e.add(truth + 0.3*random.NormFloat64())
			}
			if pairs += e.pairs; e.Test(gain) != want {
				wrong++
			}
		}
		// A test of fixed length needs 609 pairs for the same errors.
		if wrong > trials*8/100 || pairs/trials > 400 {
			t.Errorf("at %v it erred %d times in %d, after %v pairs on average", truth, wrong, trials, pairs/trials)
		}
	}
}

func TestAMatchEndsOnItsVerdict(t *testing.T) {
	tally, _ := runMatch(t, Match{A: entrant(t, "medium", Limits{}), B: entrant(t, "easy", Limits{}), Games: 1000, Parallel: 2, Gain: 0.05})
	if tally.Verdict != Gain || tally.Games() != 2*leastPairs {
		t.Errorf("%q after %d games", tally.Verdict, tally.Games())
	}
}

func TestTakingOutTheLuckNarrowsTheInterval(t *testing.T) {
	tally, _ := runMatch(t, Match{A: entrant(t, "master", Limits{}), B: entrant(t, "expert", Limits{}), Games: 12, Seed: 1, Parallel: 2, Luck: true})
	low, high := tally.Interval()
	if fairLow, fairHigh := tally.Skill.Interval(); fairHigh-fairLow > (high-low)/2 || fairLow > high || fairHigh < low {
		t.Errorf("from %.3f to %.3f, and without luck from %.3f to %.3f", low, high, fairLow, fairHigh)
	}
}
