package search

import (
	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

// passes are the looks at the opponent's replies, each dearer than the last.
var passes = [...]struct {
	candidates int
	replies    Effort
	// trust is the replies' share of the score. The rest is the first estimate,
	// whose errors are different ones.
	trust float64
}{
	{3, Effort{Positions: 60, Keep: 1, Thin: 3}, 0.5},
	{12, Effort{Positions: 1000, Keep: 1, Slack: 0.15, Thin: 20}, 0.8},
}

// Deepen plays the opponent's best reply on every roll against the candidates,
// best first, while time lasts. It reorders them, and returns the best.
func (s *Searcher) Deepen(candidates []Candidate) Candidate {
	if len(candidates) == 1 {
		return candidates[0]
	}
	for _, pass := range passes {
		bestScore := 0.0
		for i, c := range candidates[:min(pass.candidates, len(candidates))] {
			replied, finished := s.afterReplies(c.Next, pass.replies)
			if !finished {
				return candidates[0]
			}
			if score := pass.trust*replied + (1-pass.trust)*c.Chance; score > bestScore {
				copy(candidates[1:], candidates[:i])
				candidates[0], bestScore = c, score
			}
		}
	}
	return candidates[0]
}

// afterReplies returns the chance of the side that has just played.
func (s *Searcher) afterReplies(game engine.Game, effort Effort) (chance float64, finished bool) {
	opponent := s.opponent()
	for _, roll := range judge.Rolls {
		chance += float64(roll.Ways) * (1 - opponent.BestWith(game, roll, effort).Chance)
		if s.late() {
			return 0, false
		}
	}
	return chance / judge.OrderedRolls, true
}
