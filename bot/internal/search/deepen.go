package search

import (
	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

// deepWeight is the share of a deepened chance that comes from the replies. The
// rest is the first estimate, whose errors are different ones.
const deepWeight = 0.7

var replyEffort = Effort{Positions: 1000, Keep: 1, Slack: 0.15, Thin: 20}

// Deepen plays the opponent's best reply on every roll against each candidate
// in order, while time lasts. It returns the best of those that it finished, or
// else the first.
func (s *Searcher) Deepen(candidates []Candidate) Candidate {
	best, bestChance := candidates[0], 0.0
	if len(candidates) == 1 {
		return best
	}
	for _, c := range candidates {
		replied, finished := s.afterReplies(c.Next)
		if !finished {
			break
		}
		if chance := deepWeight*replied + (1-deepWeight)*c.Chance; chance > bestChance {
			best, bestChance = c, chance
		}
	}
	return best
}

// afterReplies returns the chance of the side that has just played.
func (s *Searcher) afterReplies(game engine.Game) (chance float64, finished bool) {
	for _, roll := range judge.Rolls {
		rolled := game
		if rolled.Roll(roll.Dice) != nil {
			return 0.5, true // drawn
		}
		if rolled.KingCapture() == nil {
			replies, _ := s.Shortlist(rolled, replyEffort)
			chance += float64(roll.Ways) * (1 - replies[0].Chance)
		}
		if s.late() {
			return 0, false
		}
	}
	return chance / judge.OrderedRolls, true
}
