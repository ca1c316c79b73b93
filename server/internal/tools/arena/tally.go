package arena

import (
	"math"
	"time"

	"github.com/rollroom/rollroom/engine"
)

// Tally sums up games from A's side. Its arrays hold A's figure, then B's.
type Tally struct {
	Wins, Draws, Losses int
	Forfeits            [2]int
	// Skill is the score less the dice's luck, if that was measured.
	Skill Estimate
	// Verdict is the sequential test's, if there was one.
	Verdict Verdict

	turns   [2]int
	thought [2]time.Duration
	// pairs counts the pairs by their number of games, less one, and A's half points.
	pairs [2][5]int
}

func (t *Tally) addPair(games []Game) {
	halves, luck := 0, 0.0
	for white, game := range games {
		switch {
		case game.Outcome == engine.Drawn:
			t.Draws++
			halves++
		case loser(game, white) == 0:
			t.Losses++
		default:
			t.Wins++
			halves += 2
		}
		luck += game.WhitesLuck * float64(1-2*white)
		if game.Forfeit != nil {
			t.Forfeits[loser(game, white)]++
		}
		for side, player := range [2]int{white, 1 - white} {
			t.turns[player] += game.Turns[side]
			t.thought[player] += game.Thought[side]
		}
	}
	t.pairs[len(games)-1][halves]++
	t.Skill.add((float64(halves)/2 - luck) / float64(len(games)))
}

// Games returns how many games have been counted.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Score returns A's share of the points, with a draw as half. It needs a game.
func (t Tally) Score() float64 {
	return (float64(t.Wins) + float64(t.Draws)/2) / float64(t.Games())
}

// TurnTime returns the mean time of a turn, for A (0) or B (1).
func (t Tally) TurnTime(player int) time.Duration {
	return t.thought[player] / time.Duration(max(1, t.turns[player]))
}

// Interval returns a 95% confidence interval for the score. Games that share
// their dice are not independent, so the variance is taken over pairs. The
// interval is Wilson's, for the number of independent games with that variance,
// which keeps it within 0 and 1 and gives it a width after a clean sweep.
func (t Tally) Interval() (low, high float64) {
	const z = z95
	score, games := t.Score(), float64(t.Games())
	var pairs, squares float64
	for extra, counts := range t.pairs {
		for halves, count := range counts {
			deviation := float64(halves)/2 - score*float64(extra+1)
			pairs += float64(count)
			squares += float64(count) * deviation * deviation
		}
	}
	n := pairs // when all pairs are alike, their spread says nothing
	if squares > 1e-9 {
		variance := squares / (games * games) * pairs / (pairs - 1)
		n = score * (1 - score) / variance
	}
	centre := (n*score + z*z/2) / (n + z*z)
	radius := z * math.Sqrt(n*score*(1-score)+z*z/4) / (n + z*z)
	return max(0, centre-radius), min(1, centre+radius)
}
