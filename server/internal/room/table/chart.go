package table

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// maxCharted is how many of a game's turns are charted.
	maxCharted = 1000
	// chartedInPlace is how many positions are judged under the room's lock. More take a job.
	chartedInPlace = 2
)

// chart is White's chance of winning, in percent, at the start and after each turn.
type chart struct {
	chances []byte
	game    games.Game // the last position judged; before any, the start
	offset  int        // its place in the trail
	failed  bool       // the game's rules did not replay it, so it goes no further
}

// lacks returns how many of a trail's positions have not been judged.
func (c chart) lacks(t trail) int {
	if c.failed {
		return 0
	}
	return min(t.turns, maxCharted) + 1 - len(c.chances)
}

// extended returns the chart of a whole trail, and leaves c as it was.
func (c chart) extended(t trail) chart {
	c.chances = slices.Clip(c.chances)
	for c.lacks(t) > 0 {
		if len(c.chances) > 0 {
			var err error
			if c.game, c.offset, err = t.playTurn(c.game, c.offset); err != nil {
				c.failed = true
				break
			}
		}
		c.chances = append(c.chances, byte((whiteChance(c.game)+5)/10)) // rounded as clients round the outlook's
	}
	return c
}

func (p *painter) chartWanted() bool {
	return p.audience > 0 && (p.match.result != nil || p.match.underWay() && !p.match.setup.Competitive())
}

// chancesForSpectators returns nil while there are none, or the chances are held back.
func (p *painter) chancesForSpectators() []byte {
	if !p.chartWanted() {
		return nil
	}
	if trail := p.match.history.trail; !p.strained && p.chart.lacks(trail) <= chartedInPlace {
		p.chart = p.chart.extended(trail)
	}
	if len(p.chart.chances) < len(p.handedChances) {
		return p.handedChances
	}
	return p.chart.chances
}

// chartJobs returns the job that charts the turns which nobody watched, if there are any.
func (p *painter) chartJobs(name string) []reducer.Job {
	from, trail := p.chart, p.match.history.trail
	if !p.chartWanted() || from.lacks(trail) <= chartedInPlace {
		return nil
	}
	do := func(context.Context, reducer.Mind) (reducer.Answer, error) {
		whole := from.extended(trail)
		return func(time.Time) []*stored.Event {
			p.chart = whole
			p.surface.Redraw()
			return nil
		}, nil
	}
	return []reducer.Job{{Name: name, Version: uint32(trail.turns), Kind: reducer.SpareThought, Do: do}}
}
