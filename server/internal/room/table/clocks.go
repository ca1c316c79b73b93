package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// maxLagCredit is the most that one stored input is forgiven for its time on the network.
	maxLagCredit = 300 * time.Millisecond
	// recoveryHold is how long the clocks wait for the mover after a table is loaded.
	recoveryHold = 30 * time.Second
)

type clocks struct {
	control   *pb.TimeControl // nil without clocks
	left      [2]time.Duration
	turnStart [2]time.Duration // left, as the turn began
	since     time.Time        // when left was true
	holdUntil time.Time        // zero unless waiting for the mover
	stopped   bool             // for good: the table is about to be unloaded
	spent     time.Duration    // what has been taken from left since the last event of play
}

func (c *clocks) reset(control *pb.TimeControl) {
	initial := time.Duration(control.GetInitialSeconds()) * time.Second
	c.control, c.left = control, [2]time.Duration{initial, initial}
	c.turnStart = c.left
}

// set takes the readings that an event recorded. The time spent storing it is nobody's.
func (c *clocks) set(readings *stored.Clocks, now time.Time) {
	if readings == nil {
		return
	}
	c.left[0] = time.Duration(readings.GetWhiteMs()) * time.Millisecond
	c.left[1] = time.Duration(readings.GetBlackMs()) * time.Millisecond
	c.since = now
}

func (c *clocks) endTurn(side pb.Side) {
	c.left[side-games.White] += time.Duration(c.control.GetIncrementSeconds()) * time.Second
	c.turnStart = c.left
}

// refundTurn makes a forced pass free.
func (c *clocks) refundTurn(side pb.Side) {
	c.left[side-games.White] = c.turnStart[side-games.White]
}

func (c *clocks) held() bool { return c.control != nil && !c.stopped && !c.holdUntil.IsZero() }

func (c *clocks) release(now time.Time) {
	if c.held() {
		c.holdUntil, c.since = time.Time{}, now
	}
}

// resumeClocks ends the hold that follows a load once the game waits for someone who is there.
func (t *Table) resumeClocks(now time.Time) {
	if t.seat(t.awaited()).connected {
		t.clocks.release(now)
	}
}

// flagTime leaves room for an input that is still on its way.
func (c *clocks) flagTime(side pb.Side) time.Time {
	return c.since.Add(c.left[side-games.White] + maxLagCredit)
}

// clockSide returns the side whose clock runs.
func (t *Table) clockSide() pb.Side {
	if t.clocks.stopped || t.clocks.held() {
		return games.Nobody
	}
	return t.timedSide()
}

// timedSide returns the side whose clock runs unless the server is at fault. A
// clock starts with its side's first roll.
func (t *Table) timedSide() pb.Side {
	if t.clocks.control == nil {
		return games.Nobody
	}
	side := t.awaited()
	if phase := t.phase(); !t.seat(side).rolled || phase != pb.Phase_PHASE_ROLL && phase != pb.Phase_PHASE_MOVE {
		return games.Nobody
	}
	return side
}

// outOfTime reports whether side's clock is running, and had run out by then.
func (t *Table) outOfTime(side pb.Side, at time.Time) bool {
	return side != games.Nobody && side == t.clockSide() && t.timeLeft(side, at) <= 0
}

func (t *Table) timeLeft(side pb.Side, now time.Time) time.Duration {
	left := t.clocks.left[side-games.White]
	if side == t.clockSide() {
		left -= max(now.Sub(t.clocks.since), 0)
	}
	return max(left, 0)
}

func (t *Table) readClocks(now time.Time) *stored.Clocks {
	if t.clocks.control == nil {
		return nil
	}
	return &stored.Clocks{WhiteMs: millis(t.timeLeft(games.White, now)), BlackMs: millis(t.timeLeft(games.Black, now))}
}

func millis(d time.Duration) uint32 { return uint32(max(d, 0).Milliseconds()) }
