// Package fairybot chooses a move in any variant, by alpha-beta search over the
// pieces' values. It is pure.
package fairybot

import (
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine/fairy"
)

const (
	won = 1_000_000
	// fixedWork is how many positions are searched when there is no clock.
	fixedWork = 2000
	// exchangeDepth is how far captures are followed beyond a level's depth.
	exchangeDepth = 4
)

// depths is in moves of either side.
var depths = map[bot.Level]int{bot.Easy: 1, bot.Medium: 2, bot.Hard: 3, bot.Expert: 8}

type search struct {
	timeUp    func() bool
	exchanges int
	stopped   bool
}

// Choose returns the name of a move in a game that is not over. It searches ever
// deeper until timeUp or, if that is nil, for a fixed amount of work.
func Choose(level bot.Level, game *fairy.Game, random *rand.Rand, timeUp func() bool) string {
	if work := 0; timeUp == nil {
		timeUp = func() bool { work++; return work > fixedWork }
	}
	s := search{timeUp: timeUp}
	if level >= bot.Hard {
		s.exchanges = exchangeDepth
	}
	position, entries := game.Position(), game.Entries()
	random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	slices.SortStableFunc(entries, func(a, b fairy.Entry) int { return gain(position, b.Move) - gain(position, a.Move) })

	// The best move so far is kept in front, so a search that is cut short still counts.
	for depth := 1; depth <= depths[level] && !s.stopped; depth++ {
		best := -2 * won
		for i, entry := range entries {
			next := position.After(entry.Move)
			score := -s.score(&next, depth-1, -2*won, -best)
			if s.stopped {
				break
			}
			if score > best {
				best = score
				copy(entries[1:i+1], entries[:i])
				entries[0] = entry
			}
		}
		if best > won/2 {
			break
		}
	}
	return entries[0].Name
}

// score is for the side to move. At depth 0 and below only captures are tried.
func (s *search) score(p *fairy.Position, depth, alpha, beta int) int {
	if s.stopped = s.stopped || s.timeUp(); s.stopped {
		return 0
	}
	_, check := p.Check()
	if depth <= 0 && !check {
		if alpha = max(alpha, balance(p)); alpha >= beta || depth <= -s.exchanges {
			return alpha
		}
	}
	moves := p.Moves()
	switch {
	case len(moves) == 0 && p.Beaten():
		return -won - depth // sooner is worse
	case len(moves) == 0:
		return 0
	case depth <= -s.exchanges:
		return balance(p)
	}
	slices.SortStableFunc(moves, func(a, b fairy.Move) int { return gain(p, b) - gain(p, a) })
	for _, move := range moves {
		if alpha >= beta || depth <= 0 && !check && gain(p, move) <= 0 {
			break
		}
		next := p.After(move)
		alpha = max(alpha, -s.score(&next, depth-1, -beta, -alpha))
	}
	return alpha
}
