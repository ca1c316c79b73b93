package storetest

import (
	"context"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Fuse is a store that takes only so many more writes, for a test of a kill after each one.
type Fuse struct {
	store.Store

	mu         sync.Mutex
	lit, blown bool
	left       int
}

// Light makes every write after that many fail with ErrDown.
func (f *Fuse) Light(writes int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lit, f.blown, f.left = true, false, writes
}

// Mend lets all writes through again, and reports whether any had failed.
func (f *Fuse) Mend() (blown bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lit = false
	return f.blown
}

func (f *Fuse) write(call func() error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.left--; f.lit && f.left < 0 {
		f.blown = true
		return ErrDown
	}
	return call()
}

// Append implements store.Store.
func (f *Fuse) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Append(ctx, room, lease, position, entries, keep) })
}

// Swap implements store.Store.
func (f *Fuse) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Swap(ctx, key, old, next, keep) })
}

// Rank implements store.Store.
func (f *Fuse) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return f.write(func() error { return f.Store.Rank(ctx, index, member, score, limit) })
}

// Unrank implements store.Store.
func (f *Fuse) Unrank(ctx context.Context, index, member string) error {
	return f.write(func() error { return f.Store.Unrank(ctx, index, member) })
}
