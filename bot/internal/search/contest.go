package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollroom/rollroom/bot/internal/judge"
)

// rounds are the master's looks at the opponent's replies, each dearer than the last. A round
// takes the best of the turns that were at most its margin behind in the round before.
var rounds = [...]struct {
	turns   int
	margin  float64
	replies Effort
	// trust is the replies' share of the score. The rest is the first estimate.
	trust float64
}{
	{3, 0.012, Effort{Positions: 150, Keep: 1, Slack: 0.1, Thin: 4}, 0.6},
	{8, 0.02, Effort{Positions: 1500, Keep: 1, Slack: 0.3, Thin: 14}, 0.8},
	{8, 0.012, Effort{Positions: 4000, Keep: 2, Slack: 0.5, Thin: 50}, 0.85},
	{24, 0.025, Effort{Positions: 20_000, Keep: 3, Slack: 0.8}, 0.85},
}

// contender is a turn with the best replies to it that have been found so far.
type contender struct {
	Candidate
	// left is the chance that each roll's reply leaves. A closer look can only lower it.
	left  [len(judge.Rolls)]float64
	score float64
}

func newContender(candidate Candidate) *contender {
	c := &contender{Candidate: candidate, score: candidate.Chance}
	for roll := range c.left {
		c.left[roll] = 1
	}
	return c
}

func (c *contender) rescore(trust float64) {
	c.score = (1 - trust) * c.Chance
	for i, roll := range &judge.Rolls {
		c.score += trust * c.left[i] * float64(roll.Ways) / judge.OrderedRolls
	}
}

// Contest is Deepen with a memory: what a round has found of a turn's replies bounds its
// score in the next, which stops looking at the turn once that bound is under the
// leader's score. That is Star2 pruning, with the earlier round for its probe.
func (s *Searcher) Contest(candidates []Candidate) Candidate {
	field := make([]*contender, len(candidates))
	for i, c := range candidates {
		field[i] = newContender(c)
	}
	for _, round := range rounds {
		slices.SortStableFunc(field[1:], func(a, b *contender) int { return cmp.Compare(b.score, a.score) })
		entered := 1
		for entered < min(round.turns, len(field)) && field[entered].score >= field[0].score-round.margin {
			entered++
		}
		if entered == 1 {
			continue
		}
		lead, before := math.Inf(-1), field[0].score
		for i, c := range field[:entered] {
			if !s.refute(c, round.replies, round.trust, lead) {
				return field[0].Candidate
			}
			if c.score > lead {
				field[0], field[i], lead = c, field[0], c.score
			}
		}
		for _, c := range field[entered:] {
			c.score += lead - before // they stay as far behind as they were
		}
	}
	return field[0].Candidate
}

// refute looks for better replies to a turn until its score is under lead. It returns false if the time ran out first.
func (s *Searcher) refute(c *contender, effort Effort, trust, lead float64) bool {
	opponent := Searcher{Judge: s.Judge, TimeUp: s.TimeUp, Edge: -s.Edge}
	c.rescore(trust)
	for i, roll := range &judge.Rolls {
		if c.score < lead {
			break
		}
		if c.left[i] > 0 {
			left := min(c.left[i], 1-opponent.ChanceWith(c.Next, roll, effort))
			c.score -= trust * (c.left[i] - left) * float64(roll.Ways) / judge.OrderedRolls
			c.left[i] = left
		}
		if s.late() {
			return false
		}
	}
	return true
}
