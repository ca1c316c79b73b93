package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// maxLagCredit is the most that one stored input is forgiven for its time on the network.
	maxLagCredit = 300 * time.Millisecond
	// recoveryHold is how long the clocks wait for the mover after a table is loaded.
	recoveryHold = 30 * time.Second
)

// clocks keeps both sides' time.
type clocks struct {
	match *match

	control   *pb.TimeControl // nil without clocks
	left      [2]time.Duration
	turnStart [2]time.Duration // left, as the turn began
	since     time.Time        // when left was true
	holdUntil time.Time        // zero unless waiting for the mover
	stopped   bool             // for good: the table is about to be unloaded
	spent     time.Duration    // what has been taken from left since lastPlay
	lastPlay  reducer.Landmark // the last event, other than a seed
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

// holdFor starts the hold again if the game waits for that seat, and has both players told.
func (c *clocks) holdFor(s *seat, now time.Time) {
	if s == c.match.seat(c.match.awaited()) {
		c.holdUntil = now.Add(recoveryHold)
		c.recoverFrom()
	}
}

// resume ends the hold that follows a load once the game waits for someone who is there.
func (c *clocks) resume(now time.Time) {
	if c.match.seat(c.match.awaited()).connected {
		c.release(now)
	}
}

// flagTime leaves room for an input that is still on its way.
func (c *clocks) flagTime(side pb.Side) time.Time {
	return c.since.Add(c.left[side-games.White] + maxLagCredit)
}

// runningSide returns the side whose clock runs.
func (c *clocks) runningSide() pb.Side {
	if c.stopped || c.held() || c.waitsForPlayer() || c.match.seat(c.match.awaited()).expected() {
		return games.Nobody
	}
	return c.timedSide()
}

// waitsForPlayer reports whether the clock of a bot's opponent stands still because they are not at the board.
func (c *clocks) waitsForPlayer() bool {
	if !c.match.setup.GetClockWaits() {
		return false
	}
	seat := c.match.seat(c.match.awaited())
	return !seat.isBot() && !seat.Attentive
}

// settle comes before a change of presence, which may start or stop a clock that waits for its player.
func (c *clocks) settle(now time.Time) {
	if c.match.setup.GetClockWaits() {
		c.takeReading(now)
	}
}

// takeReading takes the time that has run off the clock.
func (c *clocks) takeReading(now time.Time) {
	if c.timedSide() != games.Nobody {
		c.charge(c.elapsed(now))
		c.since = now
	}
}

// timedSide returns the side whose clock runs unless the server is at fault. A
// clock starts with its side's first roll.
func (c *clocks) timedSide() pb.Side {
	if c.control == nil {
		return games.Nobody
	}
	side := c.match.awaited()
	if phase := c.match.phase(); !c.match.seat(side).rolled || phase != pb.Phase_PHASE_ROLL && phase != pb.Phase_PHASE_MOVE {
		return games.Nobody
	}
	return side
}

// outOfTime reports whether side's clock is running, and had run out by then.
func (c *clocks) outOfTime(side pb.Side, at time.Time) bool {
	return side != games.Nobody && side == c.runningSide() && c.timeLeft(side, at) <= 0
}

func (c *clocks) timeLeft(side pb.Side, now time.Time) time.Duration {
	left := c.left[side-games.White]
	if side == c.runningSide() {
		left -= max(now.Sub(c.since), 0)
	}
	return max(left, 0)
}

func (c *clocks) read(now time.Time) *stored.Clocks {
	if c.control == nil {
		return nil
	}
	return &stored.Clocks{WhiteMs: millis(c.timeLeft(games.White, now)), BlackMs: millis(c.timeLeft(games.Black, now))}
}

func millis(d time.Duration) uint32 { return uint32(max(d, 0).Milliseconds()) }
