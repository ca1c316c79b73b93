package table

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// landmark names an event. Its date tells it from one that took its place after
// the store lost the end of the log.
type landmark struct {
	position uint32
	unixMs   int64
}

// Thinking returns the time on a clock that the log does not record, as of at.
// It is nil unless the game waits for someone who is on the clock.
func (t *Table) Thinking(at time.Time) *stored.Thinking {
	if t.timedSide() == games.Nobody {
		return nil
	}
	return &stored.Thinking{Position: t.lastPlay.position, UnixMs: t.lastPlay.unixMs, SpentMs: millis(t.clocks.spent + t.running(at))}
}

// running returns how much is yet to be taken from the clock that runs.
func (t *Table) running(at time.Time) time.Duration {
	if t.clockSide() == games.Nobody {
		return 0
	}
	return max(at.Sub(t.clocks.since), 0)
}

// Recover tells a table that has just been loaded that its game was interrupted.
// It charges the first of the thinkings that belongs to its log's last event.
// The rest of the time is given back, and both players are told.
func (t *Table) Recover(thinkings ...*stored.Thinking) {
	side := t.timedSide()
	if side == games.Nobody {
		return
	}
	for i := range t.seats {
		t.seats[i].timeGivenBack = side
	}
	for _, thinking := range thinkings {
		if (landmark{thinking.GetPosition(), thinking.GetUnixMs()}) == t.lastPlay {
			t.charge(time.Duration(thinking.GetSpentMs()) * time.Millisecond)
			return
		}
	}
}

// StopClocks stops them until the table is loaded again.
func (t *Table) StopClocks(now time.Time) {
	if t.timedSide() != games.Nobody {
		t.charge(t.running(now))
		t.Redraw()
	}
	t.clocks.stopped = true
}

func (t *Table) charge(spent time.Duration) {
	left := &t.clocks.left[t.timedSide()-games.White]
	*left = max(*left-spent, 0)
	t.clocks.spent += spent
}

// forgetOutage ends the news of one for the players who were there to read it.
func (t *Table) forgetOutage() {
	for i := range t.seats {
		if s := &t.seats[i]; s.connected {
			s.timeGivenBack = games.Nobody
		}
	}
}
