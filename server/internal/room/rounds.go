package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	roundEvery    = time.Second
	roundPatience = 3 * time.Second
	// choresAtOnce lets many share a commit of the file or a round trip to Redis, and leaves room for moves.
	choresAtOnce = 64
	// checkLogAfter is how long a room with viewers may go without finding its log in the store.
	// A loss that ends the node's term is noticed at once.
	checkLogAfter = time.Minute
)

// chore is a room's call to the store that no player waits for. It runs without the room's lock.
type chore func(ctx context.Context) error

// makeRounds looks after the rooms in which nothing is being stored.
func (h *Hub) makeRounds() {
	for began := time.Now(); wait.For(h.tasks.ctx, roundEvery-time.Since(began)); {
		began = time.Now()
		h.doChores(h.tasks.ctx, func(r *room) chore {
			if save := r.thinkingChore(saveThinkingAfter); save != nil {
				return save
			}
			return r.logChore()
		})
	}
}

// doChores asks each room for a chore or nil, under its lock, and waits for them all.
func (h *Hub) doChores(ctx context.Context, choreOf func(*room) chore) {
	var chores []chore
	h.each(func(r *room) {
		if c := choreOf(r); c != nil {
			chores = append(chores, c)
		}
	})
	if len(chores) == 0 || !h.Healthy() {
		return
	}
	ctx, cancel := context.WithTimeout(store.Bulk(ctx), roundPatience)
	defer cancel()
	var running errgroup.Group
	running.SetLimit(choresAtOnce)
	for _, c := range chores {
		running.Go(func() error { return c(ctx) })
	}
	if err := running.Wait(); err != nil && !h.tasks.stopped() {
		h.log.Warn("the store failed to save a running clock, or to find a log", zap.Error(err))
	}
}

// sound reports whether the room runs, under a lease that it can trust, and notes the time if so.
func (r *room) sound(now time.Time) bool {
	if r.tenure.reducer == nil || r.tenure.paused || r.closed || !r.checkTerm(now) {
		return false
	}
	r.tenure.soundAt = now
	return true
}

// logChore has a quiet room reload if the store has lost its log or its lease.
// Its viewers would otherwise sit at a game that is gone until somebody moved.
func (r *room) logChore() chore {
	if r.tenure.paused || len(r.audience.links) == 0 || time.Since(r.tenure.logSeenAt) < checkLogAfter {
		return nil
	}
	lease, mayHaveMoved := r.tenure.hold.lease, r.logMayMove()
	return func(ctx context.Context) error {
		held, err := r.hub.store.Holder(ctx, r.id)
		switch {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return err
		case mayHaveMoved && held.Node() == 0: // it has gone to the archive, or is about to
			err = nil
		case err == nil && held != lease:
			err = store.ErrFenced
		}
		r.mu.Lock()
		defer r.unlock()
		if r.tenure.logSeenAt = time.Now(); err != nil && r.tenure.hold.lease == lease && !r.moving {
			r.pause(fmt.Errorf("find the log: %w", err))
		}
		return nil
	}
}
