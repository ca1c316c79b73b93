package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// commitPatience is how long an append is retried before the room pauses.
	commitPatience = 2 * time.Second
	commitRetry    = 100 * time.Millisecond
)

var errInterrupted = errors.New("the room was paused during a commit")

// commit stores events, then applies them. It releases mu while it waits.
func (r *room) commit(events []*stored.Event) error {
	entries, err := Encode(events)
	if err != nil {
		return err
	}
	if err := r.append(entries, r.tenure.position, r.tenure.reducer.Retention(events)); err != nil {
		return fmt.Errorf("store an event: %w", err)
	}
	if r.tenure.paused || r.closed {
		return errInterrupted
	}
	now := time.Now()
	r.tenure.logSeenAt = now
	r.tenure.position += len(events)
	r.tenure.players = append(r.tenure.players, stored.PlayersIn(events)...)
	for _, event := range events {
		if err := r.tenure.reducer.Apply(event, now); err != nil {
			return err
		}
	}
	return nil
}

func (r *room) append(entries [][]byte, position int, keep time.Duration) error {
	lease, start, mayHaveMoved := r.tenure.hold.lease, time.Now(), r.logMayMove()
	r.committing = true
	r.mu.Unlock()
	defer func() {
		r.hub.options.Metrics.CommitSeconds.Observe(time.Since(start).Seconds())
		r.mu.Lock()
		r.committing = false
		r.committed.Broadcast()
	}()

	ctx, cancel := context.WithTimeout(r.hub.tasks.ctx, commitPatience)
	defer cancel()
	for {
		err := r.hub.store.Append(ctx, r.id, lease, position, entries, keep)
		if errors.Is(err, store.ErrNotFound) && mayHaveMoved {
			if err = r.hub.options.Restore(ctx, r.id, lease); err == nil {
				err = r.hub.store.Append(ctx, r.id, lease, position, entries, keep)
			}
		}
		if err == nil || errors.Is(err, store.ErrFenced) || errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrNotFound) {
			return err
		}
		if !wait.For(ctx, commitRetry) {
			return err
		}
	}
}

// logMayMove reports whether the room's log may leave the store for the archive while the room runs.
func (r *room) logMayMove() bool {
	scene := r.audience.latest.scene
	return r.hub.options.Restore != nil && scene != nil && scene.Settled != nil
}

// awaitCommit also waits out a move.
func (r *room) awaitCommit() {
	for r.committing || r.moving {
		r.committed.Wait()
	}
}

// Encode is the reverse of Decode.
func Encode(events []*stored.Event) ([][]byte, error) {
	entries := make([][]byte, len(events))
	for i, event := range events {
		var err error
		if entries[i], err = proto.Marshal(event); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// Decode reads a room's log as the store holds it.
func Decode(entries [][]byte) ([]*stored.Event, error) {
	events := make([]*stored.Event, len(entries))
	for i, entry := range entries {
		events[i] = &stored.Event{}
		if err := proto.Unmarshal(entry, events[i]); err != nil {
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
	}
	return events, nil
}
