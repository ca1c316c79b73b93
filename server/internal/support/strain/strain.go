// Package strain tells when a node has all the play that it can carry.
package strain

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// Period is the time from one reading to the next.
const Period = 250 * time.Millisecond

// Each period that is heavy adds a point, and any other takes one away. So strain
// begins after 1.5 s, ends within 3 s of the load, and returns quickly if the load does.
const (
	strainedFrom = 6
	easedAt      = 4
	maxPoints    = 16
)

const (
	// The cores are full at fullShare, and stay so down to easedShare. A collection takes
	// another quarter, and the games admitted before strain begins take the rest.
	fullShare, easedShare = 0.65, 0.55
	// On cores that others use too, work queues long before that. The node is
	// the cause only if it takes a fair share of them itself.
	fairShare, queuedShare = 1.0 / 3, 0.1

	// Any machine carries minKeys a second, so with fewer the cause is not play.
	minKeys = 500
	// A crowd that is only arriving sends a key or two for each socket and room, and its work soon ends.
	keysPerArrival = 5
)

// Reading is what a node did in a period.
type Reading struct {
	// CPU is the share of its cores that the process used.
	CPU float64
	// Queued is the share of its tasks that waited over 5 ms for a core.
	Queued float64
	// Keys came from clients, and Arrivals is the growth in sockets and rooms. Both are for a second.
	Keys, Arrivals float64
}

func (r Reading) heavy(strained bool) bool {
	full, play := fullShare, r.Keys >= max(minKeys, keysPerArrival*r.Arrivals)
	if strained { // those who arrive only to be refused must not end it
		full, play = easedShare, r.Keys >= minKeys
	}
	return play && (r.CPU >= full || r.CPU >= fairShare && r.Queued >= queuedShare)
}

// Gauge is safe for concurrent use. A nil one is never strained.
type Gauge struct{ strained atomic.Bool }

// Strained reports whether the node should take on no more.
func (g *Gauge) Strained() bool { return g != nil && g.strained.Load() }

// Watch takes a reading each Period until ctx ends, and tells of each change.
func (g *Gauge) Watch(ctx context.Context, read func() Reading, changed func(strained bool, last Reading)) {
	for points := 0; wait.For(ctx, Period); {
		reading, was := read(), g.Strained()
		if reading.heavy(was) {
			points = min(points+1, maxPoints)
		} else {
			points = max(points-1, 0)
		}
		if is := points >= strainedFrom || was && points > easedAt; is != was {
			g.strained.Store(is)
			changed(is, reading)
		}
	}
}
