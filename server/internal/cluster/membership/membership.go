// Package membership knows which nodes are alive. A node lives as long as it keeps
// renewing one key in the store, and its leases on rooms live as long as it does.
package membership

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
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
}

// guardedBus is a shared store whose permissions can keep a node from being heard.
type guardedBus interface {
	CheckChannel(ctx context.Context, node store.Node) error
}

// Join enters a new node. Unless the store is shared, no other node is ever alive.
func Join(ctx context.Context, s store.Store, shared bool) (*Members, error) {
	r := &Members{store: s, self: store.Node(rand.Uint32() | 1), shared: shared}
	r.tenure.Store(&tenure{})
	if bus, guarded := s.(guardedBus); guarded && shared { // it would adopt rooms that no other node could reach
		if err := bus.CheckChannel(ctx, r.self); err != nil {
			return r, err
		}
	}
	return r, r.Renew(ctx)
}

// Self returns this node.
func (r *Members) Self() store.Node { return r.self }

// Term returns the node's term at that time, which should be now.
func (r *Members) Term(now time.Time) Term {
	if t := r.tenure.Load(); now.Before(t.until) {
		return t.term
	}
	return Lapsed
}

// Renew keeps the node alive, or starts its next term.
func (r *Members) Renew(ctx context.Context) error {
	sent := time.Now()
	next := *r.tenure.Load()
	unbroken, err := r.beat(ctx)
	if err != nil {
		return err
	}
	if !unbroken || r.Term(time.Now()) == Lapsed {
		next.term++
		if err := r.list(ctx); err != nil {
			r.tenure.Store(&tenure{term: next.term})
			return err
		}
	}
	next.until = sent.Add(Life)
	r.tenure.Store(&next)
	return nil
}

func (r *Members) list(ctx context.Context) error {
	return r.store.Rank(ctx, index, r.self.String(), float64(time.Now().Unix()), maxNodes)
}

func (r *Members) beat(ctx context.Context) (unbroken bool, _ error) {
	if !r.shared { // nobody would read it, and each write is a sync of the disk
		return true, r.store.Ping(ctx)
	}
	err := r.store.Swap(ctx, key(r.self), beat, beat, Life)
	if !errors.Is(err, store.ErrConflict) {
		return true, err
	}
	r.tenure.Store(&tenure{term: r.tenure.Load().term})
	return false, r.store.Swap(ctx, key(r.self), nil, beat, Life)
}

// Leave frees all the node's rooms at once. It must renew no more.
func (r *Members) Leave(ctx context.Context) error {
	if !r.shared {
		return nil
	}
	return r.store.Swap(ctx, key(r.self), beat, nil, 0)
}

// Alive reports whether a node's leases still hold.
func (r *Members) Alive(ctx context.Context, node store.Node) (bool, error) {
	if node == r.self || node == 0 || !r.shared {
		return node == r.self, nil
	}
	_, err := r.store.Get(ctx, key(node))
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Census returns the living nodes in order, this one among them, and the dead that are not yet struck off.
func (r *Members) Census(ctx context.Context) (living, dead []store.Node, _ error) {
	listed, err := r.store.Top(ctx, index, 0, maxNodes)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range listed {
		number, err := strconv.ParseUint(entry.Member, 16, 32)
		if err != nil {
			return nil, nil, err
		}
		node := store.Node(number)
		switch alive, err := r.Alive(ctx, node); {
		case err != nil:
			return nil, nil, err
		case alive:
			living = append(living, node)
		default:
			dead = append(dead, node)
		}
	}
	if !slices.Contains(living, r.self) { // struck off as it came back; nobody would adopt its rooms
		if err := r.list(ctx); err != nil {
			return nil, nil, err
		}
		living = append(living, r.self)
	}
	slices.Sort(living)
	return living, dead, nil
}

// Strike forgets a dead node, once its rooms have been adopted.
func (r *Members) Strike(ctx context.Context, node store.Node) error {
	return r.store.Unrank(ctx, index, node.String())
}
