package simulation

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// farStore is the store at the other end of a wire.
type farStore struct {
	store.Store
	wire *wire
}

func (s farStore) Create(ctx context.Context, room string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	return send(ctx, s.wire, func(ctx context.Context) error {
		return s.wire.world.leases.take(s.wire, room, func() error { return s.Store.Create(ctx, room, lease, entries, keep) })
	})
}

func (s farStore) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	return call(ctx, s.wire, func(ctx context.Context) (log [][]byte, _ error) {
		err := s.wire.world.leases.take(s.wire, room, func() (err error) {
			log, err = s.Store.Claim(ctx, room, held, next)
			return err
		})
		return log, err
	})
}

func (s farStore) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return send(ctx, s.wire, func(ctx context.Context) error {
		return s.wire.world.leases.write(s.wire, room, func() error { return s.Store.Append(ctx, room, lease, position, entries, keep) })
	})
}

func (s farStore) Holder(ctx context.Context, room string) (store.Lease, error) {
	return call(ctx, s.wire, func(ctx context.Context) (store.Lease, error) { return s.Store.Holder(ctx, room) })
}

func (s farStore) Read(ctx context.Context, room string) ([][]byte, error) {
	return call(ctx, s.wire, func(ctx context.Context) ([][]byte, error) { return s.Store.Read(ctx, room) })
}

func (s farStore) Get(ctx context.Context, key string) ([]byte, error) {
	return call(ctx, s.wire, func(ctx context.Context) ([]byte, error) { return s.Store.Get(ctx, key) })
}

func (s farStore) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	return send(ctx, s.wire, func(ctx context.Context) error { return s.Store.Swap(ctx, key, old, next, keep) })
}

func (s farStore) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return send(ctx, s.wire, func(ctx context.Context) error { return s.Store.Rank(ctx, index, member, score, limit) })
}

func (s farStore) Unrank(ctx context.Context, index, member string) error {
	return send(ctx, s.wire, func(ctx context.Context) error { return s.Store.Unrank(ctx, index, member) })
}

func (s farStore) Top(ctx context.Context, index string, offset, count int) ([]store.Ranked, error) {
	return call(ctx, s.wire, func(ctx context.Context) ([]store.Ranked, error) { return s.Store.Top(ctx, index, offset, count) })
}

func (s farStore) Below(ctx context.Context, index string, mark store.Ranked, count int) ([]store.Ranked, error) {
	return call(ctx, s.wire, func(ctx context.Context) ([]store.Ranked, error) { return s.Store.Below(ctx, index, mark, count) })
}
