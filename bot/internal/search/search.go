// Package search finds the turn with the best chance of winning.
package search

import (
	"cmp"
	"slices"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

// pollEvery is how many positions pass between two looks at the time.
const pollEvery = 32

// Candidate is a way to finish the turn.
type Candidate struct {
	Next   engine.Game // with the opponent to roll
	Chance float64     // of winning, for the side that plays the turn
	// Safe is that chance if the opponent's coming roll does not capture the king.
	Safe float64

	turn   [3]engine.Action
	length int
	final  bool // a king capture or a drawn game, of which only the Chance is set
}

// Actions returns the turn.
func (c *Candidate) Actions() []engine.Action { return slices.Clone(c.turn[:c.length]) }

// Searcher serves one goroutine. The games given to it must be rolled, and
// offer no king capture.
type Searcher struct {
	Judge judge.Judge
	// TimeUp is asked often. With nil, only the Effort limits the work.
	TimeUp func() bool
	// Edge is the log odds by which the mover expects to outplay the opponent
	// later. The more it expects, the less it risks its king now.
	Edge float64
}

func (s *Searcher) late() bool { return s.TimeUp != nil && s.TimeUp() }

// Shortlist returns the best turns by the network and the estimated danger, best
// first, and whether it saw the whole roll. There is always at least one.
func (s *Searcher) Shortlist(game engine.Game, effort Effort) (best []Candidate, whole bool) {
	best = make([]Candidate, 0, effort.Keep+1)
	visited := 0
	sieve := sieve{effort: effort}
	for turn, next := range game.Successors() {
		if visited++; visited > effort.Positions || visited%pollEvery == 0 && s.late() {
			return best, false
		}
		chance, safe, lead, logOdds := 0.5, 0.5, 0, 0.0
		if next.Outcome() != engine.Drawn {
			board := judge.BoardOf(&next)
			if lead = -board.Lead(); len(best) > 0 && !sieve.passes(lead) {
				continue
			}
			opponents, danger := s.Judge.Rate(board)
			logOdds = s.Edge - opponents
			safe = judge.Chance(logOdds)
			chance = safe * judge.Survival(danger)
		}
		rank := len(best)
		for rank > 0 && chance > best[rank-1].Chance {
			rank--
		}
		if rank == effort.Keep || rank > 0 && best[rank-1].Next == next {
			continue
		}
		if rank == 0 {
			sieve.follow(lead, logOdds, chance)
		}
		c := Candidate{Next: next, Chance: chance, Safe: safe, length: len(turn)}
		copy(c.turn[:], turn)
		best = slices.Insert(best, rank, c)[:min(len(best)+1, effort.Keep)]
	}
	return best, true
}

// Verify puts the exact danger in place of the estimate, and returns the
// candidates so treated, best first. It stops at the first that is more than
// margin behind, since the estimate seldom errs on the high side.
func (s *Searcher) Verify(candidates []Candidate, margin float64) []Candidate {
	leader := 0.0
	for i := range candidates {
		c := &candidates[i]
		if i > 0 && (c.Chance < leader-margin || s.late()) {
			candidates = candidates[:i]
			break
		}
		if c.Next.Outcome() != engine.Drawn {
			c.Chance = c.Safe * judge.Survival(c.Next.Danger(c.Next.Mover()))
		}
		leader = max(leader, c.Chance)
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Chance, a.Chance) })
	return candidates
}

// BestWith returns the best turn that it finds for a roll. Unlike the other methods it takes a game before its roll.
func (s *Searcher) BestWith(game engine.Game, roll judge.Roll, effort Effort) Candidate {
	switch {
	case game.Roll(roll.Dice) != nil:
		return Candidate{Chance: 0.5, final: true}
	case game.KingCapture() != nil:
		return Candidate{Chance: 1, final: true}
	}
	turns, _ := s.Shortlist(game, effort)
	if effort.Exact {
		turns = s.Verify(turns, 0)
	}
	return turns[0]
}

// Safe returns the mover's chance of winning if it were to roll now and find no
// king capture.
func (s *Searcher) Safe(game engine.Game) float64 {
	logOdds, _ := s.Judge.Rate(judge.BoardOf(&game))
	return judge.Chance(logOdds)
}

func (s *Searcher) opponent() *Searcher {
	return &Searcher{Judge: s.Judge, TimeUp: s.TimeUp, Edge: -s.Edge}
}
