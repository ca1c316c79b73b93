package room

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// A room runs until its turn to leave comes, and stands still only for its own move.
const (
	handoverEvery   = 5 * time.Millisecond
	handoversWithin = 5 * time.Second
	handoversAtOnce = 32
)

// Retire has the hub load and take no room from now on.
func (h *Hub) Retire() { h.leases.draining.Store(true) }

// Drain follows Retire. It moves each room that has viewers or work to one of the heirs. If none
// takes it, a room with viewers is given up, and they reconnect. The rest run until Close.
func (h *Hub) Drain(ctx context.Context, heirs []store.Node) {
	willing := &willing{nodes: slices.Clone(heirs)}
	seen := map[*room]bool{}
	for ctx.Err() == nil { // viewers come to a room until it has left
		var due []*room
		h.each(func(r *room) {
			if !seen[r] && r.tenure.reducer != nil && (len(r.audience.links) > 0 || r.busy()) {
				due, seen[r] = append(due, r), true
			}
		})
		if len(due) == 0 {
			return
		}
		var handovers errgroup.Group
		handovers.SetLimit(handoversAtOnce)
		for r := range wait.Paced(ctx, due, handoverEvery, handoversWithin) {
			handovers.Go(func() error {
				r.leave(ctx, willing)
				return nil
			})
		}
		_ = handovers.Wait()
	}
}

// willing is the nodes that have not yet failed to take a room. It is safe for concurrent use.
type willing struct {
	mu    sync.Mutex
	nodes []store.Node
}

// choose returns the first of the preferred nodes that is willing, or else any that is, or zero.
func (w *willing) choose(id string, preferred []store.Node) store.Node {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, node := range preferred {
		if slices.Contains(w.nodes, node) {
			return node
		}
	}
	if len(w.nodes) == 0 {
		return 0
	}
	return w.nodes[crc32.ChecksumIEEE([]byte(id))%uint32(len(w.nodes))]
}

func (w *willing) strike(node store.Node) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.nodes = slices.DeleteFunc(w.nodes, func(other store.Node) bool { return other == node })
}

// leave offers the room to one heir after another, for as long as they decline.
func (r *room) leave(ctx context.Context, heirs *willing) {
	preferred := r.playersNodes()
	for node := heirs.choose(r.id, preferred); node != 0; node = heirs.choose(r.id, preferred) {
		err := r.moveTo(ctx, node)
		if err == nil {
			r.hub.options.Metrics.Moves(metrics.OffStoppingNode).Inc()
			return
		}
		if errors.Is(err, ErrDeclined) || errors.Is(err, ErrInDoubt) { // any other failure is this room's own
			heirs.strike(node)
		}
		if !errors.Is(err, ErrDeclined) {
			break
		}
	}
	r.giveUp(ctx)
}

// playersNodes returns the other nodes that the room's players are on.
func (r *room) playersNodes() (nodes []store.Node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for link := range r.audience.links {
		if node, _ := link.via(); node != 0 && r.audience.seated(link.player) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// giveUp saves the clock and frees the lease before it evicts the viewers, so that they find both.
func (r *room) giveUp(ctx context.Context) {
	r.mu.Lock()
	defer r.unlock()
	r.awaitCommit()
	if r.closed || len(r.audience.links) == 0 {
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
