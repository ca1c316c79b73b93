// Package load plays many games against a server, and times its answers.
//
// It is an open loop: each key has its time, and a late answer counts against
// every key that it holds up.
package load

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// patience is how long a key may go unanswered before it is lost.
	patience = 10 * time.Second
	// connectsAtOnce is well within a listener's backlog.
	connectsAtOnce = 64
	progressEvery  = 2 * time.Second
)

// Room is some sockets, one of which presses keys.
type Room interface {
	// Press sends a key that was due at that time. It returns when the answer
	// came, and whether the key stored something. With nothing to press, it returns the zero time.
	Press(ctx context.Context, due time.Time) (answered time.Time, stored bool, err error)
	Close()
}

// Each calls do for 0 to count-1, a few at a time, until one fails or ctx ends.
func Each(ctx context.Context, count int, do func(ctx context.Context, i int) error) error {
	group, untilFailure := errgroup.WithContext(ctx)
	group.SetLimit(connectsAtOnce)
	for i := 0; i < count && untilFailure.Err() == nil; i++ {
		group.Go(func() error { return do(untilFailure, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// Times are the delays of some events. It is safe for concurrent use.
type Times struct {
	mu     sync.Mutex
	delays []time.Duration
}

// Add records one.
func (t *Times) Add(delay time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.delays = append(t.delays, delay)
}

// Reset forgets them all.
func (t *Times) Reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.delays = nil
}

// Count returns how many there are.
func (t *Times) Count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.delays)
}

// Millis returns the delay within which that share of them came, or 0 with none.
func (t *Times) Millis(share float64) float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.delays) == 0 {
		return 0
	}
	slices.Sort(t.delays)
	return float64(t.delays[max(int(math.Ceil(share*float64(len(t.delays))))-1, 0)].Microseconds()) / 1000
}

// Result is what a run measured.
type Result struct {
	// Rooms is how many played.
	Rooms int
	// Keys stored nothing, and Actions did.
	Keys, Actions Times
	// Lost counts the keys that were due and never answered.
	Lost atomic.Int64
	// Failure is why the first was lost.
	Failure atomic.Pointer[error]
}

// Answered returns how many keys were.
func (r *Result) Answered() int { return r.Keys.Count() + r.Actions.Count() }

func (r *Result) lose(cause error) {
	r.Lost.Add(1)
	r.Failure.CompareAndSwap(nil, &cause)
}

// Drive has each room press once an interval, spread evenly, for a time or until ctx ends.
func Drive(ctx context.Context, rooms []Room, interval, duration time.Duration, progress io.Writer) *Result {
	runtime.GC() // so that the generator's next pause is as far off as can be
	result, start := &Result{Rooms: len(rooms)}, time.Now()
	end := start.Add(duration)
	var pressing sync.WaitGroup
	for i, room := range rooms {
		first := start.Add(interval * time.Duration(i) / time.Duration(len(rooms)))
		pressing.Go(func() { result.press(ctx, room, first, end, interval) })
	}
	for time.Until(end) > progressEvery && wait.For(ctx, progressEvery) {
		fmt.Fprintf(progress, "%v: %d keys, %d lost\n", time.Since(start).Round(time.Second), result.Answered(), result.Lost.Load())
	}
	pressing.Wait()
	return result
}

func (r *Result) press(ctx context.Context, room Room, due, end time.Time, interval time.Duration) {
	var broken error
	for ; due.Before(end); due = due.Add(interval) {
		if !wait.For(ctx, time.Until(due)) {
			return
		}
		if broken != nil {
			r.Lost.Add(1)
			continue
		}
		keyCtx, cancel := context.WithDeadline(context.WithoutCancel(ctx), due.Add(patience))
		answered, stored, err := room.Press(keyCtx, due)
		cancel()
		switch {
		case err != nil:
			broken = err
			r.lose(err)
		case answered.IsZero():
		case stored:
			r.Actions.Add(answered.Sub(due))
		default:
			r.Keys.Add(answered.Sub(due))
		}
	}
}
