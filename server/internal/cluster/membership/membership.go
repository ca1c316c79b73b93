// Package membership knows which nodes are alive. A node lives as long as it keeps
// renewing one key in the store, and its leases on rooms live as long as it does.
package membership

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	// Life is how long a node counts as alive after a renewal.
	Life = 2 * time.Second
	// RenewEvery leaves room for several renewals to fail.
	RenewEvery = Life / 5

	index    = "nodes"
	maxNodes = 1000
)

var beat = []byte("alive")

func key(node store.Node) string { return "node/" + node.String() }

// Term numbers a stretch of time in which a node has been alive without a break.
// After a break, others may have taken its rooms.
type Term uint32

// Lapsed is the term of a node that cannot be sure it counts as alive.
const Lapsed Term = 0

type tenure struct {
	term  Term
	until time.Time
}

// Members is one node's view of them all. It is safe for concurrent use, but
// only one goroutine may renew it.
type Members struct {
	store  store.Store
	self   store.Node
	shared bool
	tenure atomic.Pointer[tenure]
	census atomic.Pointer[census]
}

// guardedBus is a shared store whose permissions can keep a node from being heard.
type guardedBus interface {
	CheckChannel(ctx context.Context, node store.Node) error
}

// Join enters a new node. Unless the store is shared, no other node is ever alive.
func Join(ctx context.Context, s store.Store, shared bool) (*Members, error) {
	m := &Members{store: s, self: newNode(), shared: shared}
	m.tenure.Store(&tenure{})
	m.census.Store(&census{living: []store.Node{m.self}})
	if bus, guarded := s.(guardedBus); guarded && shared { // a node that cannot be heard must not hold rooms
		if err := bus.CheckChannel(ctx, m.self); err != nil {
			return m, err
		}
	}
	return m, m.Renew(ctx)
}

// newNode returns a random even number above zero. Release 1's are all odd, which
// tells a node how to speak to another without asking.
func newNode() store.Node { return store.Node(2 + 2*rand.Uint32N(math.MaxUint32/2)) }

// Self returns this node.
func (m *Members) Self() store.Node { return m.self }

// Term returns the node's term at that time, which should be now.
func (m *Members) Term(now time.Time) Term {
	if t := m.tenure.Load(); now.Before(t.until) {
		return t.term
	}
	return Lapsed
}

// Renew keeps the node alive, or starts its next term.
func (m *Members) Renew(ctx context.Context) error {
	sent := time.Now()
	next := *m.tenure.Load()
	unbroken, err := m.beat(ctx)
	if err != nil {
		return err
	}
	if !unbroken || m.Term(time.Now()) == Lapsed {
		next.term++
		if err := m.list(ctx); err != nil {
			m.tenure.Store(&tenure{term: next.term})
			return err
		}
	}
	next.until = sent.Add(Life)
	m.tenure.Store(&next)
	return nil
}

// list enters the node in the index, with a new pulse.
func (m *Members) list(ctx context.Context) error {
	return m.store.Rank(ctx, index, m.self.String(), float64(time.Now().UnixMilli())/1000, maxNodes)
}

func (m *Members) beat(ctx context.Context) (unbroken bool, _ error) {
	if !m.shared { // nobody would read it, and each write is a sync of the disk
		return true, m.store.Ping(ctx)
	}
	err := m.store.Swap(ctx, key(m.self), beat, beat, Life)
	if !errors.Is(err, store.ErrConflict) {
		return true, err
	}
	m.tenure.Store(&tenure{term: m.tenure.Load().term})
	return false, m.store.Swap(ctx, key(m.self), nil, beat, Life)
}

// Leave frees all the node's rooms at once. It must renew no more.
func (m *Members) Leave(ctx context.Context) error {
	if !m.shared {
		return nil
	}
	if err := m.store.Swap(ctx, key(m.self), beat, nil, 0); err != nil {
		return err
	}
	return m.store.Rank(ctx, index, m.self.String(), left, maxNodes)
}

// Alive reports whether a node's leases still hold.
func (m *Members) Alive(ctx context.Context, node store.Node) (bool, error) {
	if node == m.self || node == 0 || !m.shared {
		return node == m.self, nil
	}
	_, err := m.store.Get(ctx, key(node))
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
