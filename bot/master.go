package bot

import (
	"math"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/engine"
)

// mastersEdge makes Master choose as if it won 53 games in 100 from level positions.
const mastersEdge = 0.12

var mastersEffort = search.Effort{Positions: math.MaxInt, Keep: 24, Slack: 0.8}

// masterTurn needs a game that offers an action but no king capture.
func masterTurn(game engine.Game, timeUp func() bool) []engine.Action {
	searcher := search.Searcher{Judge: judge.Trained().Judge(), TimeUp: timeUp, Edge: mastersEdge}
	if timeUp == nil {
		shortlist, _ := searcher.Shortlist(game, untimedEffort)
		return searcher.Verify(shortlist, 0)[0].Actions()
	}
	shortlist, _ := searcher.Shortlist(game, mastersEffort)
	best := searcher.Contest(searcher.Verify(shortlist, contenderMargin))
	return best.Actions()
}
