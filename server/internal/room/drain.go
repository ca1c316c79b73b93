package room

import (
	"context"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// Rooms move a thousand a second, so that each pauses only briefly.
const (
	handoversAtOnce = 20
	handoverEvery   = 20 * time.Millisecond
)

// Drain gives up the rooms that have viewers, who reconnect and so load them on
// other nodes. The rest run until Close. The hub loads no room from now on.
func (h *Hub) Drain(ctx context.Context) {
	h.leases.draining.Store(true)
	var watched []*room
	h.each(func(r *room) {
		if len(r.audience.links) > 0 {
			watched = append(watched, r)
		}
	})
	var handovers sync.WaitGroup
	defer handovers.Wait()
	for batch := range slices.Chunk(watched, handoversAtOnce) {
		for _, r := range batch {
			handovers.Go(func() { r.handOver(ctx) })
		}
		if !wait.For(ctx, handoverEvery) {
			return
		}
	}
}

// handOver saves the clock and frees the lease before it evicts the viewers, so that they find both.
func (r *room) handOver(ctx context.Context) {
	r.mu.Lock()
	defer r.unlock()
	r.awaitCommit()
	if r.closed {
		return
	}
	save := r.thinkingChore(saveAnyThinking)
	r.closed = true
	lease := r.tenure.hold.lease
	r.mu.Unlock()
	if save != nil {
		if err := save(ctx); err != nil {
			r.log().Warn("a running clock was not saved", zap.Error(err))
		}
	}
	_ = r.hub.leases.release(ctx, r.id, lease) // else it is free once this node has left
	r.mu.Lock()
	r.close()
}
