package room

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// maxHeld bounds a node's index of its rooms.
const maxHeld = 1_000_000

// ElsewhereError says that a room is not this node's to run.
type ElsewhereError struct {
	// Node holds it. Zero means that any other node may take it.
	Node store.Node
}

func (e ElsewhereError) Error() string { return "the room is on node " + e.Node.String() }

// hold is a lease, and the term within which it can be trusted.
type hold struct {
	lease store.Lease
	term  membership.Term
}

// heldIndex lists the rooms in a node's memory, for others to adopt if it dies.
// An entry names one lease, so removing it never hides a later load.
func heldIndex(node store.Node) string { return "held/" + node.String() }

func heldEntry(id string, lease store.Lease) string { return fmt.Sprintf("%s %08x", id, lease.Epoch()) }

// newHold lists the room as this node's, before it is.
func (r *room) newHold(ctx context.Context) (hold, error) {
	self := r.hub.members.Self()
	h := hold{
		lease: store.LeaseOf(self, rand.Uint32()|1), // epoch 0 is a client that quoted nothing
		term:  r.hub.members.Term(time.Now()),
	}
	if h.term == membership.Lapsed {
		return hold{}, text.ErrPaused
	}
	return h, r.hub.store.Rank(ctx, heldIndex(self), heldEntry(r.id, h.lease), float64(time.Now().Unix()), maxHeld)
}

// unlist takes a lease out of the node's index. One that stays costs a needless load.
func (r *room) unlist(h hold) {
	if h.lease != 0 {
		r.hub.spawn(func() { _ = r.hub.store.Unrank(r.hub.ctx, heldIndex(h.lease.Node()), heldEntry(r.id, h.lease)) })
	}
}

// claim takes the room and returns its log, unless a living node holds it.
func (r *room) claim(ctx context.Context) (hold, [][]byte, error) {
	for {
		held, err := r.freeLease(ctx)
		if err != nil {
			return hold{}, nil, err
		}
		if r.hub.draining.Load() {
			return hold{}, nil, errors.Join(ElsewhereError{}, r.release(ctx, held))
		}
		h, err := r.newHold(ctx)
		if err != nil {
			return h, nil, err
		}
		entries, err := r.hub.store.Claim(ctx, r.id, held, h.lease)
		switch {
		case errors.Is(err, store.ErrFenced):
			r.unlist(h)
			continue
		case err != nil:
			r.doubt(h)
			return hold{}, nil, err
		case held.Node() != h.lease.Node():
			r.hub.options.Metrics.Takeovers.Inc()
		}
		return h, entries, nil
	}
}

// freeLease returns the room's lease if this node may replace it.
func (r *room) freeLease(ctx context.Context) (store.Lease, error) {
	held, err := r.hub.store.Holder(ctx, r.id)
	if err != nil || held.Node() == r.hub.members.Self() {
		return held, err
	}
	alive, err := r.hub.members.Alive(ctx, held.Node())
	if alive {
		return 0, ElsewhereError{held.Node()}
	}
	return held, err
}

// release leaves the room to whichever node wants it.
func (r *room) release(ctx context.Context, held store.Lease) error {
	_, err := r.hub.store.Claim(ctx, r.id, held, store.LeaseOf(0, held.Epoch()))
	return err
}
