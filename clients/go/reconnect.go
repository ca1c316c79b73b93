package client

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// The wait between rounds of the URLs doubles from the first to the last.
const (
	firstBackOff = 50 * time.Millisecond
	lastBackOff  = time.Second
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
		best, failures := unreached, []error{}
		for tried := 0; tried < len(c.options.URLs) && best != served; tried++ {
			url := c.options.URLs[next]
			next = (next + 1) % len(c.options.URLs)
			got, err := c.connect(url)
			if closed, ok := errors.AsType[*CloseError](err); ok && closed.final() {
				return err
			}
			best, failures = max(best, got), append(failures, fmt.Errorf("%s: %w", url, err))
		}
		switch {
		case best == served:
			backOff, failingSince = firstBackOff, time.Now()
		case best == unreached && c.View() == nil:
			return fmt.Errorf("cannot connect to %w", errors.Join(failures...))
		case lastRound:
			return fmt.Errorf("gave up after %v on %w", c.options.Patience, errors.Join(failures...))
		}
		// Chance spreads out the clients that one server has dropped together.
		sleep(c.lifetime, backOff/2+rand.N(backOff/2))
		backOff = min(2*backOff, lastBackOff)
	}
	return ErrClosed
}
