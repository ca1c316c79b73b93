package storetest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

var errClosed = errors.New("storetest: the store is closed")

// Memory is a store with no I/O, for tests under a fake clock. It meets the
// same contract as the real ones. The zero value is ready.
type Memory struct {
	mu      sync.Mutex
	closed  bool
	rooms   shelf[memoryRoom]
	values  shelf[[]byte]
	indexes shelf[[]store.Ranked] // in the order of Top
}

var _ store.Store = (*Memory)(nil)

type memoryRoom struct {
	lease store.Lease
	log   [][]byte
}

func (r memoryRoom) holds(position int, entries [][]byte) bool {
	end := position + len(entries)
	return position >= 0 && end <= len(r.log) && slices.EqualFunc(r.log[position:end], entries, bytes.Equal)
}

func (m *Memory) do(ctx context.Context, call func() error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return errClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return call()
}

// Create implements store.Store.
func (m *Memory) Create(ctx context.Context, room string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	return m.do(ctx, func() error {
		r, exists := m.rooms.get(room)
		if !exists {
			r = memoryRoom{lease: lease, log: copyLog(entries)}
		} else if r.lease != lease || !r.holds(0, entries) {
			return store.ErrExists
		}
		m.rooms.put(room, r, keep)
		return nil
	})
}

// Holder implements store.Store.
func (m *Memory) Holder(ctx context.Context, room string) (lease store.Lease, _ error) {
	err := m.do(ctx, func() error {
		r, exists := m.rooms.get(room)
		if !exists {
			return store.ErrNotFound
		}
		lease = r.lease
		return nil
	})
	return lease, err
}

// Claim implements store.Store.
func (m *Memory) Claim(ctx context.Context, room string, held, next store.Lease) (log [][]byte, _ error) {
	err := m.do(ctx, func() error {
		r, exists := m.rooms.get(room)
		if !exists {
			return store.ErrNotFound
		}
		if r.lease != held && r.lease != next {
			return store.ErrFenced
		}
		m.rooms[room].item.lease, log = next, copyLog(r.log)
		return nil
	})
	return log, err
}

// Append implements store.Store.
func (m *Memory) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return m.do(ctx, func() error {
		switch r, exists := m.rooms.get(room); {
		case !exists:
			return store.ErrNotFound
		case r.lease != lease:
			return store.ErrFenced
		case position == len(r.log):
			m.rooms.put(room, memoryRoom{lease: lease, log: append(r.log, copyLog(entries)...)}, keep)
		case r.holds(position, entries):
			m.rooms.put(room, r, keep)
		default:
			return store.ErrConflict
		}
		return nil
	})
}

// Read implements store.Store.
func (m *Memory) Read(ctx context.Context, room string) (log [][]byte, _ error) {
	err := m.do(ctx, func() error {
		r, exists := m.rooms.get(room)
		if !exists {
			return store.ErrNotFound
		}
		log = copyLog(r.log)
		return nil
	})
	return log, err
}

func copyLog(log [][]byte) [][]byte {
	copied := make([][]byte, len(log))
	for i, entry := range log {
		copied[i] = append([]byte{}, entry...)
	}
	return copied
}

// Get implements store.Store.
func (m *Memory) Get(ctx context.Context, key string) (value []byte, _ error) {
	err := m.do(ctx, func() error {
		held, exists := m.values.get(key)
		if !exists {
			return store.ErrNotFound
		}
		value = bytes.Clone(held)
		return nil
	})
	return value, err
}

// Swap implements store.Store.
func (m *Memory) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	return m.do(ctx, func() error {
		switch held, _ := m.values.get(key); {
		case !store.Same(held, old) && !store.Same(held, next):
			return store.ErrConflict
		case next == nil:
			delete(m.values, key)
		default:
			m.values.put(key, bytes.Clone(next), keep)
		}
		return nil
	})
}

// Rank implements store.Store.
func (m *Memory) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return m.do(ctx, func() error {
		if math.IsNaN(score) {
			return errors.New("storetest: the score is NaN")
		}
		members := append(m.without(index, member), store.Ranked{Member: member, Score: score})
		slices.SortFunc(members, func(a, b store.Ranked) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Member, a.Member))
		})
		m.indexes.put(index, members[:min(len(members), max(limit, 0))], 0)
		return nil
	})
}

// Unrank implements store.Store.
func (m *Memory) Unrank(ctx context.Context, index, member string) error {
	return m.do(ctx, func() error {
		m.indexes.put(index, m.without(index, member), 0)
		return nil
	})
}

func (m *Memory) without(index, member string) []store.Ranked {
	members, _ := m.indexes.get(index)
	return slices.DeleteFunc(members, func(r store.Ranked) bool { return r.Member == member })
}

// Top implements store.Store.
func (m *Memory) Top(ctx context.Context, index string, offset, count int) (top []store.Ranked, _ error) {
	err := m.do(ctx, func() error {
		if members, _ := m.indexes.get(index); offset >= 0 && count > 0 && offset < len(members) {
			top = slices.Clone(members[offset : offset+min(count, len(members)-offset)])
		}
		return nil
	})
	return top, err
}

// Below implements store.Store.
func (m *Memory) Below(ctx context.Context, index string, mark store.Ranked, count int) (below []store.Ranked, _ error) {
	err := m.do(ctx, func() error {
		members, _ := m.indexes.get(index)
		for _, member := range members {
			if member.Compare(mark) > 0 && len(below) < count {
				below = append(below, member)
			}
		}
		return nil
	})
	return below, err
}

// Size implements store.Store.
func (m *Memory) Size(ctx context.Context, index string) (size int, _ error) {
	err := m.do(ctx, func() error {
		members, _ := m.indexes.get(index)
		size = len(members)
		return nil
	})
	return size, err
}

// Dump implements store.Store.
func (m *Memory) Dump(ctx context.Context, visit func(store.Item) error) error {
	return m.do(ctx, func() error {
		return cmp.Or(
			m.rooms.dump(visit, func(r memoryRoom) store.Item { return store.Item{Kind: store.RoomKind, Log: r.log} }),
			m.values.dump(visit, func(v []byte) store.Item { return store.Item{Kind: store.ValueKind, Value: v} }),
			m.indexes.dump(visit, func(r []store.Ranked) store.Item { return store.Item{Kind: store.IndexKind, Members: r} }),
		)
	})
}

// Ping implements store.Store.
func (m *Memory) Ping(ctx context.Context) error {
	return m.do(ctx, func() error { return nil })
}

// Close implements store.Store.
func (m *Memory) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
	return nil
}
