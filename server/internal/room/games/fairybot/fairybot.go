// Package fairybot chooses a move in any variant, and estimates who is winning.
// It knows the rules only through a [fairy.Line]. It is pure.
package fairybot

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/internal/fairy"
)

// style is how far and how well a search looks.
type style struct {
	depth     int  // in moves of either side
	exchanges int  // how far captures are followed beyond that
	subtle    bool // it judges more than material and placement
	selective bool // it follows checks further, and unpromising moves less far
	work      int  // what it may spend without a clock: about one for each move tried
	tableBits int
}

var styles = map[bot.Level]style{
	bot.Easy:   {depth: 1, work: 4000},
	bot.Medium: {depth: 2, work: 8000},
	bot.Hard:   {depth: 3, exchanges: 4, subtle: true, work: 10_000, tableBits: 12},
	bot.Expert: {depth: 8, exchanges: 8, subtle: true, selective: true, work: 20_000, tableBits: 15},
	bot.Master: {depth: maxPly / 2, exchanges: 8, subtle: true, selective: true, work: 40_000, tableBits: 16},
}

// Choose returns the name of a move in a game that is not over. It searches ever
// deeper until timeUp or, if that is nil, for a fixed amount of work. Random
// only decides between moves that look equal.
func Choose(level bot.Level, game *fairy.Game, random *rand.Rand, timeUp func() bool) string {
	entries := game.Entries()
	if len(entries) == 1 {
		return entries[0].Name
	}
	random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	moves := make([]fairy.Move, len(entries))
	for i, entry := range entries {
		moves[i] = entry.Move
	}
	newSearch(game, styles[level], timeUp).deepen(moves)
	return entries[slices.IndexFunc(entries, func(e fairy.Entry) bool { return e.Move == moves[0] })].Name
}

// evenOdds is the lead, in hundredths of a pawn, that multiplies the odds of winning by e.
const evenOdds = 350

var (
	// glance finds a win on either side's next move, where there were
	// too many captures for an appraisal to get that far.
	glance = style{depth: 2, work: 4000}
	// appraisal is the strongest level, cut short.
	appraisal = style{depth: 4, exchanges: 6, subtle: true, selective: true, work: 1000, tableBits: 10}
	// glimpse follows only the captures at hand.
	glimpse = style{depth: 1, exchanges: 2, work: 80}
)

// Chance estimates the chance of the side to move in a game that is not over, from
// a short search. It is 0 or 1 only if that finds a forced end.
func Chance(game *fairy.Game) float64 {
	moves, s := game.Position().Moves(), newSearch(game, appraisal, nil)
	score := s.deepen(moves)
	if s.horizon <= glance.depth && !decisive(score) {
		if end := newSearch(game, glance, nil).deepen(moves); decisive(end) {
			score = end
		}
	}
	return chanceAt(score)
}

// QuickChance is a rougher [Chance], for a room to ask between two keys.
func QuickChance(game *fairy.Game) float64 {
	return chanceAt(newSearch(game, glimpse, nil).deepen(game.Position().Moves()))
}

func chanceAt(score int) float64 {
	switch {
	case !decisive(score):
		return min(max(1/(1+math.Exp(-float64(score)/evenOdds)), 0.01), 0.99)
	case score > 0:
		return 1
	default:
		return 0
	}
}
