package redisstore

import (
	"context"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
)

const (
	// tripsAtOnce may be on their way to one primary. With two, a connection that hangs does not stop the rest.
	tripsAtOnce = 2
	// writesPerTrip bounds how long a trip keeps Redis from its other clients.
	writesPerTrip = 128
)

// lanes let writes share round trips. A write goes at once, on its caller's
// goroutine, unless its primary already has tripsAtOnce. It then goes with all
// that wait when one returns, so no timer is needed and no primary waits for another.
//
// go-redis's AutoPipeline would not do: it ignores contexts, and sends WAIT on another connection.
type lanes struct {
	// send makes one round trip, and fills in each write's outcome.
	send func(ctx context.Context, primary *redis.Client, writes []*write)

	mu   sync.Mutex
	busy map[*redis.Client]lane
}

type lane struct {
	trips   int
	waiting []waiter
}

type waiter struct {
	*write
	abandoned <-chan struct{}
	done      chan struct{}
}

// carry returns once a write has its outcome, or with the error of ctx.
func (l *lanes) carry(ctx context.Context, primary *redis.Client, w *write) error {
	done := l.enter(ctx, primary, w)
	if done == nil {
		l.send(ctx, primary, []*write{w})
		if next := l.next(primary); len(next) > 0 {
			go l.shuttle(primary, next)
		}
		return nil
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// enter returns nil if the write has a trip of its own.
func (l *lanes) enter(ctx context.Context, primary *redis.Client, w *write) (done chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lane := l.busy[primary]
	if lane.trips < tripsAtOnce {
		lane.trips++
	} else {
		done = make(chan struct{})
		lane.waiting = append(lane.waiting, waiter{w, ctx.Done(), done})
	}
	l.busy[primary] = lane
	return done
}

// next ends a trip, and returns those who take its place.
func (l *lanes) next(primary *redis.Client) []waiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	lane := l.busy[primary]
	waiting := slices.DeleteFunc(lane.waiting, waiter.hasLeft)
	count := min(len(waiting), writesPerTrip)
	if lane.waiting = waiting[count:]; count == 0 {
		lane.trips--
	}
	if l.busy[primary] = lane; lane.trips == 0 {
		delete(l.busy, primary)
	}
	return waiting[:count]
}

func (w waiter) hasLeft() bool {
	select {
	case <-w.abandoned:
		return true
	default:
		return false
	}
}

// shuttle makes trips until nobody waits.
func (l *lanes) shuttle(primary *redis.Client, riders []waiter) {
	for ; len(riders) > 0; riders = l.next(primary) {
		writes := make([]*write, len(riders))
		for i, rider := range riders {
			writes[i] = rider.write
		}
		ctx, cancel := context.WithTimeout(context.Background(), callLimit)
		l.send(ctx, primary, writes)
		cancel()
		for _, rider := range riders {
			close(rider.done)
		}
	}
}
