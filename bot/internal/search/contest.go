package search

import (
	"cmp"
	"slices"
)

// round is one look at the best few turns that are at most its margin behind the leader.
type round struct {
	turns   int
	margin  float64
	replies Effort
	// lines is how many have been played on from a turn by the end of the round, and depth how far the new ones go.
	lines, depth int
}

var (
	quickReplies = Effort{Positions: 300, Keep: 1, Slack: 0.2, Thin: 7, Exact: true}
	fairReplies  = Effort{Positions: 1200, Keep: 1, Slack: 0.3, Thin: 16, Exact: true}
	closeReplies = Effort{Positions: 3000, Keep: 2, Slack: 0.4, Thin: 28, Exact: true}
)

// rounds are small, since one that the deadline cuts short is mostly lost. The first few fill 50 ms.
var rounds = [...]round{
	{8, 0.018, quickReplies, 0, 0},
	{3, 0.007, fairReplies, 0, 0},
	{2, 0.008, fairReplies, 72, 1},
	{2, 0.008, fairReplies, 108, 1},
	{2, 0.008, fairReplies, 144, 1},
	{3, 0.010, fairReplies, 144, 1},
	{3, 0.010, fairReplies, 216, 1},
	{12, 0.025, fairReplies, 0, 0},
	{5, 0.012, closeReplies, 216, 1},
	{3, 0.010, closeReplies, 432, 3},
	{3, 0.008, closeReplies, 648, 3},
	{2, 0.007, closeReplies, 864, 3},
	{2, 0.006, closeReplies, 1080, 3},
	{3, 0.005, closeReplies, 1512, 3},
	{2, 0.004, closeReplies, 2160, 3},
}

// Contest looks ever further beyond the candidates that stay close to the best, while
// time lasts, and returns the winner. They must come best first.
func (s *Searcher) Contest(candidates []Candidate) Candidate {
	field := make([]*contender, len(candidates))
	for i, c := range candidates {
		field[i] = &contender{Candidate: c, score: c.Chance}
	}
	for _, r := range rounds {
		slices.SortStableFunc(field[1:], func(a, b *contender) int { return cmp.Compare(b.score, a.score) })
		entered := 1
		for entered < min(r.turns, len(field)) && field[entered].score >= field[0].score-r.margin {
			entered++
		}
		if entered > 1 && !s.hold(r, field[:entered], field[entered:]) {
			break
		}
	}
	return field[0].Candidate
}

// hold scores the entrants again, and puts the best first. It returns false if the time ran out.
func (s *Searcher) hold(r round, entrants, others []*contender) bool {
	drift := 0.0
	for i, c := range entrants {
		if !s.findReplies(c, r.replies) || !s.playOn(c, r.lines, r.depth) {
			return false
		}
		score := c.estimate()
		drift += (score - c.score) / float64(len(entrants))
		if c.score = score; score > entrants[0].score {
			entrants[0], entrants[i] = c, entrants[0]
		}
	}
	// Turns of one roll share most of their error.
	for _, c := range others {
		c.score += drift
	}
	return true
}
