package storetest

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// The errors that a Flaky makes up.
var (
	ErrDown      = errors.New("storetest: the store is down")
	ErrReplyLost = errors.New("storetest: the reply was lost")
)

// Flaky is a store that fails on demand: &Flaky{Store: s} behaves as s does
// until a switch is thrown. It is safe for concurrent use.
type Flaky struct {
	store.Store
	down      atomic.Bool
	loseReply atomic.Bool
}

// SetDown makes every call but Close fail with ErrDown, or ends that.
func (f *Flaky) SetDown(down bool) {
	f.down.Store(down)
}

// LoseNextReply lets the next write happen, then fails it with ErrReplyLost.
func (f *Flaky) LoseNextReply() {
	f.loseReply.Store(true)
}

func (f *Flaky) write(call func() error) error {
	if f.down.Load() {
		return ErrDown
	}
	lose := f.loseReply.Swap(false)
	if err := call(); !lose {
		return err
	}
	return ErrReplyLost
}

// Create implements store.Store.
func (f *Flaky) Create(ctx context.Context, room string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Create(ctx, room, lease, entries, keep) })
}

// Holder implements store.Store.
func (f *Flaky) Holder(ctx context.Context, room string) (store.Lease, error) {
	if f.down.Load() {
		return 0, ErrDown
	}
	return f.Store.Holder(ctx, room)
}

// Claim implements store.Store.
func (f *Flaky) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	var entries [][]byte
	err := f.write(func() (err error) {
		entries, err = f.Store.Claim(ctx, room, held, next)
		return err
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// Append implements store.Store.
func (f *Flaky) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Append(ctx, room, lease, position, entries, keep) })
}

// Read implements store.Store.
func (f *Flaky) Read(ctx context.Context, room string) ([][]byte, error) {
	if f.down.Load() {
		return nil, ErrDown
	}
	return f.Store.Read(ctx, room)
}

// Get implements store.Store.
func (f *Flaky) Get(ctx context.Context, key string) ([]byte, error) {
	if f.down.Load() {
		return nil, ErrDown
	}
	return f.Store.Get(ctx, key)
}

// Swap implements store.Store.
func (f *Flaky) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	return f.write(func() error { return f.Store.Swap(ctx, key, old, next, keep) })
}

// Rank implements store.Store.
func (f *Flaky) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return f.write(func() error { return f.Store.Rank(ctx, index, member, score, limit) })
}

// Unrank implements store.Store.
func (f *Flaky) Unrank(ctx context.Context, index, member string) error {
	return f.write(func() error { return f.Store.Unrank(ctx, index, member) })
}

// Top implements store.Store.
func (f *Flaky) Top(ctx context.Context, index string, offset, count int) ([]store.Ranked, error) {
	if f.down.Load() {
		return nil, ErrDown
	}
	return f.Store.Top(ctx, index, offset, count)
}

// Below implements store.Store.
func (f *Flaky) Below(ctx context.Context, index string, mark store.Ranked, count int) ([]store.Ranked, error) {
	if f.down.Load() {
		return nil, ErrDown
	}
	return f.Store.Below(ctx, index, mark, count)
}

// Size implements store.Store.
func (f *Flaky) Size(ctx context.Context, index string) (int, error) {
	if f.down.Load() {
		return 0, ErrDown
	}
	return f.Store.Size(ctx, index)
}

// Ping implements store.Store.
func (f *Flaky) Ping(ctx context.Context) error {
	if f.down.Load() {
		return ErrDown
	}
	return f.Store.Ping(ctx)
}
