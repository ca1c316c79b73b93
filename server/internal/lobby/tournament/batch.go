package tournament

import (
	"context"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// A node rests between two writes of a large tournament, so that changes gather:
	// for 100 ms with 1,000 entrants, and not at all with under restFrom.
	restPerEntrant = 100 * time.Microsecond
	restFrom       = 100

	writePatience = 4 * time.Second
)

// batch makes one write of all the changes to a tournament that wait on this node.
// It has no goroutine: the first of the callers writes for the others.
type batch struct {
	turn      turn
	restUntil time.Time // guarded by turn

	mu      sync.Mutex
	waiting []*request
}

// request is one caller's change. The batch's turn guards its outcome.
type request struct {
	abandoned func() error
	apply     func(*stored.Tournament) error

	done    bool
	outcome *stored.Tournament
	err     error
}

type writer func(ctx context.Context, applyAll func(*stored.Tournament)) (*stored.Tournament, error)

func (b *batch) do(ctx context.Context, apply func(*stored.Tournament) error, write writer) (*stored.Tournament, error) {
	own := &request{abandoned: ctx.Err, apply: apply}
	b.mu.Lock()
	b.waiting = append(b.waiting, own)
	b.mu.Unlock()
	if err := b.turn.take(ctx); err != nil {
		return nil, err
	}
	defer b.turn.give()
	if own.done {
		return own.outcome, own.err
	}
	if rest := time.Until(b.restUntil); rest > 0 && !wait.For(ctx, rest) {
		return nil, ctx.Err()
	}
	b.flush(ctx, write)
	return own.outcome, own.err
}

func (b *batch) flush(ctx context.Context, write writer) {
	b.mu.Lock()
	requests := b.waiting
	b.waiting = nil
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writePatience) // the others still want it
	defer cancel()
	outcome, err := write(ctx, func(t *stored.Tournament) {
		for _, r := range requests {
			if r.err = r.abandoned(); r.err == nil {
				r.err = r.apply(t)
			}
		}
	})
	for _, r := range requests {
		if r.done, r.outcome = true, outcome; err != nil {
			r.err = err
		}
	}
	if entrants := len(outcome.GetEntrants()); entrants >= restFrom {
		b.restUntil = time.Now().Add(time.Duration(entrants) * restPerEntrant)
	}
}
