package table

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// thinking returns the time on a clock that the log does not record, as of at.
// It is nil unless the game waits for someone who is on the clock.
func (c *clocks) thinking(at time.Time) *stored.Thinking {
	if c.timedSide() == games.Nobody {
		return nil
	}
	return &stored.Thinking{Position: c.lastPlay.Position, UnixMs: c.lastPlay.UnixMs, SpentMs: millis(c.spent + c.elapsed(at))}
}

// elapsed returns how long the clock has run since its last reading.
func (c *clocks) elapsed(at time.Time) time.Duration {
	if c.runningSide() == games.Nobody {
		return 0
	}
	return max(at.Sub(c.since), 0)
}

// recoverFrom follows the load of an interrupted game. It charges the first of the
// thinkings that belongs to the log's last event.
// The rest of the time is given back, and both players are told.
func (c *clocks) recoverFrom(thinkings ...*stored.Thinking) {
	side := c.timedSide()
	if side == games.Nobody {
		return
	}
	for i := range c.match.seats {
		c.match.seats[i].timeGivenBack = side
	}
	for _, thinking := range thinkings {
		if (reducer.Landmark{Position: thinking.GetPosition(), UnixMs: thinking.GetUnixMs()}) == c.lastPlay {
			c.charge(time.Duration(thinking.GetSpentMs()) * time.Millisecond)
			return
		}
	}
}

func (c *clocks) charge(spent time.Duration) {
	left := &c.left[c.timedSide()-games.White]
	*left = max(*left-spent, 0)
	c.spent += spent
}

// stop halts the clocks until the table is loaded again, and reports whether a side was timed.
func (c *clocks) stop(now time.Time) bool {
	timed := c.timedSide() != games.Nobody
	if timed {
		c.charge(c.elapsed(now))
	}
	c.stopped = true
	return timed
}
