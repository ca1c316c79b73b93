package bot

import (
	"math"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

// contenderMargin is how far behind the best chance a turn is still worth a closer look.
const contenderMargin = 0.04

var untimedEffort = search.Effort{Positions: 20_000, Keep: 12, Slack: 0.6}

// thinker is a level that plays by a network, and looks further ahead while time lasts.
type thinker struct {
	newJudge    func() judge.Judge
	edge        float64 // see [search.Searcher.Edge]
	timedEffort search.Effort
	lookAhead   func(*search.Searcher, []search.Candidate) search.Candidate
}

var (
	expert = thinker{
		newJudge:    func() judge.Judge { return judge.Tuned().Judge() },
		edge:        math.Ln2, // as if it won two games in three from level positions
		timedEffort: search.Effort{Positions: math.MaxInt, Keep: 12, Slack: 0.6},
		lookAhead:   (*search.Searcher).Deepen,
	}
	master = thinker{
		newJudge:    func() judge.Judge { return judge.Trained().Judge() },
		edge:        0.12, // 53 games in 100
		timedEffort: search.Effort{Positions: math.MaxInt, Keep: 24, Slack: 0.8},
		lookAhead:   (*search.Searcher).Contest,
	}
)

// turn needs a game that offers an action but no king capture.
func (t thinker) turn(game engine.Game, timeUp func() bool) []engine.Action {
	searcher := &search.Searcher{Judge: t.newJudge(), TimeUp: timeUp, Edge: t.edge}
	if timeUp == nil {
		shortlist, _ := searcher.Shortlist(game, untimedEffort)
		return searcher.Verify(shortlist, 0)[0].Actions()
	}
	shortlist, _ := searcher.Shortlist(game, t.timedEffort)
	best := t.lookAhead(searcher, searcher.Verify(shortlist, contenderMargin))
	return best.Actions()
}
