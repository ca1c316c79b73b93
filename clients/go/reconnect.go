package client

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// The wait between rounds of the URLs doubles from the first to the last.
const (
	firstBackOff = 50 * time.Millisecond
	lastBackOff  = time.Second
	// Most outages are a restart or a move, so at first no wait is long.
	eagerTime    = 3 * time.Second
	eagerBackOff = 500 * time.Millisecond
	// A server that is stopping expects its clients elsewhere at once.
	restartJitter = 30 * time.Millisecond
)

// progress is how far one connection got.
type progress int

const (
	unreached progress = iota
	reached            // a server took the handshake
	served             // it sent a view, and answered any input that was sent again
)

// stayConnected runs one connection after another, and returns why it stopped.
func (c *Client) stayConnected() error {
	next := 0
	backOff, failingSince := firstBackOff, time.Now()
	for c.lifetime.Err() == nil {
		lastRound := time.Since(failingSince) >= c.options.Patience
		best, failures, restarting := unreached, []error{}, false
		var turnedAway *CloseError
		for tried := 0; tried < len(c.options.URLs) && best != served; tried++ {
			url := c.options.URLs[next]
			next = (next + 1) % len(c.options.URLs)
			got, err := c.connect(url)
			closed, ok := errors.AsType[*CloseError](err)
			if ok && closed.final() {
				return err
			}
			if ok {
				c.lastClose = closed
			}
			if ok && closed.turnsAway() {
				turnedAway = closed
			}
			restarting = ok && closed.Code == pb.CloseCode_CLOSE_CODE_RESTARTING
			best, failures = max(best, got), append(failures, fmt.Errorf("%s: %w", url, err))
		}
		c.noteTurnedAway(turnedAway)
		switch {
		case best == served:
			backOff, failingSince = firstBackOff, time.Now()
		case best == unreached && c.View() == nil:
			return fmt.Errorf("cannot connect to %w", errors.Join(failures...))
		case lastRound:
			return fmt.Errorf("gave up after %v on %w", c.options.Patience, errors.Join(failures...))
		}
		// Chance spreads out the clients that one server has dropped together.
		if best == served && restarting {
			sleep(c.lifetime, rand.N(restartJitter))
			continue
		}
		if time.Since(failingSince) < eagerTime {
			backOff = min(backOff, eagerBackOff)
		}
		sleep(c.lifetime, backOff/2+rand.N(backOff/2))
		backOff = min(2*backOff, lastBackOff)
	}
	return ErrClosed
}

// noteTurnedAway takes the outcome of a round of the URLs.
func (c *Client) noteTurnedAway(cause *CloseError) {
	c.mu.Lock()
	before, dialling := c.state.turnedAway, c.state.view == nil
	c.state.turnedAway = cause
	c.mu.Unlock()
	if dialling && cause != nil && (before == nil || *before != *cause) && c.options.Waiting != nil {
		c.options.Waiting(cause)
	}
}
