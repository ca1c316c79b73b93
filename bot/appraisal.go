package bot

import (
	"math"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

var (
	rankEffort = search.Effort{Positions: 20_000, Keep: 12, Slack: math.Inf(1)}
	luckEffort = search.Effort{Positions: 400, Keep: 1, Slack: 0.15, Thin: 8}
)

func appraiser(timeUp func() bool) *search.Searcher {
	return &search.Searcher{Judge: judge.Trained().Judge(), TimeUp: timeUp}
}

// Prospect returns Master's estimate, from 0 to 1, of the mover's chance of winning
// before its roll. It ignores any dice, and takes microseconds.
func Prospect(game engine.Game) float64 {
	if game.Outcome() != engine.Ongoing {
		return moversChance(game)
	}
	return 1 - judge.Survival(game.Danger(game.Mover()))*(1-appraiser(nil).Safe(game))
}

// Judged is a turn, and the chance of winning that it leaves the side that plays it.
type Judged struct {
	Turn   []engine.Action
	Chance float64
}

// Rank returns up to 12 of the best ways to finish the turn, best first, which reach different
// positions. Each chance is what the opponent's [Prospect] leaves. A king capture comes alone, and a
// pass has no actions. It returns none before the roll or after the end. timeUp may be nil.
func Rank(game engine.Game, timeUp func() bool) (ranked []Judged) {
	if turn := game.KingCapture(); turn != nil {
		return []Judged{{turn, 1}}
	}
	searcher := appraiser(timeUp)
	shortlist, _ := searcher.Shortlist(game, rankEffort)
	for _, c := range searcher.Verify(shortlist, 1) {
		ranked = append(ranked, Judged{c.Actions(), c.Chance})
	}
	return ranked
}

// Luck returns what the roll of a game that has just been rolled adds to the mover's chance
// of winning, as against the average roll. Over all rolls it averages exactly 0, so taking it
// from a result leaves a fair measure of skill. It takes a few milliseconds.
func Luck(game engine.Game) float64 {
	dice := game.Dice()
	if len(dice) != 3 || slices.ContainsFunc(dice, func(d engine.Die) bool { return d.Spent }) || game.Outcome() != engine.Ongoing {
		return 0
	}
	rolled := [3]engine.Kind{dice[0].Kind, dice[1].Kind, dice[2].Kind}
	slices.Sort(rolled[:])
	searcher, before, luck := appraiser(nil), unrolled(game), 0.0
	for _, roll := range judge.Rolls {
		chance := searcher.BestWith(before, roll, luckEffort).Chance
		if luck -= chance * float64(roll.Ways) / judge.OrderedRolls; roll.Dice == rolled {
			luck += chance
		}
	}
	return luck
}

// unrolled returns a game as it was before its roll, none of which has been played.
func unrolled(game engine.Game) engine.Game {
	dfen := game.DFEN()
	before, err := engine.ParseDFEN(dfen[:strings.LastIndexByte(dfen, ' ')])
	if err != nil {
		panic(err)
	}
	return before
}
