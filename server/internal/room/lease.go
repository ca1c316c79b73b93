package room

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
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
	// offered is the lease of a living node that this one was to replace, if any.
	offered store.Lease
}

// heldIndex lists the rooms in a node's memory, for others to adopt if it dies.
// An entry names one lease, so removing it never hides a later load.
func heldIndex(node store.Node) string { return "held/" + node.String() }

func heldEntry(id string, lease store.Lease) string { return fmt.Sprintf("%s %08x", id, lease.Epoch()) }

func heldRoom(entry string) string { return entry[:max(strings.LastIndexByte(entry, ' '), 0)] }

// leases takes and gives up rooms for this node.
type leases struct {
	store   store.Store
	members *membership.Members
	tasks   *tasks
	metrics *metrics.Set

	draining atomic.Bool
	doubts   sync.Map // by room, the hold of the last write that went unanswered
}

// newHold lists a room in this node's index. That comes before the claim, so that no held room is unlisted.
func (l *leases) newHold(ctx context.Context, id string) (hold, error) {
	self := l.members.Self()
	h := hold{
		lease: store.LeaseOf(self, rand.Uint32()|1), // epoch 0 is a client that quoted nothing
		term:  l.members.Term(time.Now()),
	}
	if h.term == membership.Lapsed {
		return hold{}, text.ErrPaused
	}
	return h, l.store.Rank(ctx, heldIndex(self), heldEntry(id, h.lease), float64(time.Now().Unix()), maxHeld)
}

// unlist takes a lease out of the node's index. One that stays costs a needless load.
func (l *leases) unlist(id string, h hold) {
	if h.lease != 0 {
		l.tasks.spawn(func() { _ = l.store.Unrank(l.tasks.ctx, heldIndex(h.lease.Node()), heldEntry(id, h.lease)) })
	}
}

// doubt notes a creation or claim that failed but may yet have taken effect. Other
// nodes would then leave the room to this one, which must therefore load it.
func (l *leases) doubt(id string, claimed hold) {
	if earlier, ok := l.doubts.Swap(id, claimed); ok {
		l.unlist(id, earlier.(hold))
	}
}

// claim takes a room and returns its log, unless a living node holds it.
func (l *leases) claim(ctx context.Context, id string) (hold, [][]byte, error) {
	for {
		held, err := l.replaceable(ctx, id)
		if err != nil {
			return hold{}, nil, err
		}
		if l.draining.Load() {
			return hold{}, nil, errors.Join(ElsewhereError{}, l.release(ctx, id, held))
		}
		h, entries, err := l.replace(ctx, id, held, false)
		if errors.Is(err, store.ErrFenced) {
			continue
		}
		if err == nil && held.Node() != h.lease.Node() {
			l.metrics.Takeovers.Inc()
		}
		return h, entries, err
	}
}

// replace takes a room and returns its log, or store.ErrFenced if its lease is no longer held.
func (l *leases) replace(ctx context.Context, id string, held store.Lease, offered bool) (hold, [][]byte, error) {
	h, err := l.newHold(ctx, id)
	if offered {
		h.offered = held
	}
	if err != nil {
		l.unlist(id, h)
		return hold{}, nil, err
	}
	entries, err := l.store.Claim(ctx, id, held, h.lease)
	switch {
	case err == nil:
		return h, entries, nil
	case errors.Is(err, store.ErrFenced):
		l.unlist(id, h)
	default:
		l.doubt(id, h)
	}
	return hold{}, nil, err
}

// replaceable returns a room's lease if this node may replace it.
func (l *leases) replaceable(ctx context.Context, id string) (store.Lease, error) {
	held, err := l.store.Holder(ctx, id)
	if err != nil || held.Node() == l.members.Self() {
		return held, err
	}
	alive, err := l.members.Alive(ctx, held.Node())
	if alive {
		return 0, ElsewhereError{held.Node()}
	}
	return held, err
}

// release leaves a room to whichever node wants it.
func (l *leases) release(ctx context.Context, id string, held store.Lease) error {
	_, err := l.store.Claim(ctx, id, held, store.LeaseOf(0, held.Epoch()))
	return err
}
