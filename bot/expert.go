package bot

import (
	"math"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

const (
	// contenderMargin is how far behind the best chance a turn is still worth a closer look.
	contenderMargin = 0.04
	// assumedEdge makes Expert choose as if it won two games in three from level positions.
	assumedEdge = math.Ln2
)

var (
	timedEffort   = search.Effort{Positions: math.MaxInt, Keep: 12, Slack: 0.6}
	untimedEffort = search.Effort{Positions: 20_000, Keep: 12, Slack: 0.6}
)

// expertTurn needs a game that offers an action but no king capture.
func expertTurn(game engine.Game, timeUp func() bool) []engine.Action {
	searcher := search.Searcher{Judge: judge.Tuned().Judge(), TimeUp: timeUp, Edge: assumedEdge}
	if timeUp == nil {
		shortlist, _ := searcher.Shortlist(game, untimedEffort)
		return searcher.Verify(shortlist, 0)[0].Actions()
	}
	shortlist, _ := searcher.Shortlist(game, timedEffort)
	best := searcher.Deepen(searcher.Verify(shortlist, contenderMargin))
	return best.Actions()
}
