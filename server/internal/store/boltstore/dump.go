package boltstore

import (
	"bytes"
	"context"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
)

// dumpBatch is how many items one of a dump's transactions reads.
const dumpBatch = 16

// A snapshot is one part of the store as it was when a dump began. It holds no
// transaction open, since bbolt can neither reuse pages nor map a larger file
// under one. Instead, a write first saves any item that the dump has yet to read.
type snapshot struct {
	part *part

	mu       sync.Mutex
	readUpTo []byte
	finished bool
	saved    map[string]*store.Item // nil for an item that did not exist
}

// Dump implements store.Store. It sees the store as of one moment, passes each
// item once, and holds up no write however slow visit is.
func (s *Store) Dump(ctx context.Context, visit func(store.Item) error) error {
	var taken []*snapshot
	for _, p := range parts {
		taken = append(taken, &snapshot{part: p, saved: map[string]*store.Item{}})
	}
	s.committing.Lock()
	s.snapshots = append(s.snapshots, taken...)
	s.committing.Unlock()
	defer func() {
		s.committing.Lock()
		defer s.committing.Unlock()
		s.snapshots = slices.DeleteFunc(s.snapshots, func(shot *snapshot) bool { return slices.Contains(taken, shot) })
	}()

	for _, shot := range taken {
		for !shot.finished {
			items, last, err := s.readAfter(ctx, shot.part, shot.readUpTo)
			if err != nil {
				return err
			}
			for _, item := range shot.advance(items, last) {
				if err := visit(item); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// readAfter returns the next batch as it is now, and its last key: nil at the end.
func (s *Store) readAfter(ctx context.Context, p *part, after []byte) (items []store.Item, last []byte, _ error) {
	err := s.view(ctx, func(tx *bolt.Tx) error {
		cursor := tx.Bucket(p.bucket).Cursor()
		key, _ := cursor.Seek(slices.Concat(after, []byte{0}))
		for count := 0; key != nil && count < dumpBatch; count++ {
			if err := p.check(tx, key); err != nil {
				return s.condemn(err)
			}
			if item, found := p.read(tx, string(key[1:])); found {
				items = append(items, item)
			}
			last = bytes.Clone(key)
			key, _ = cursor.Next()
		}
		return nil
	})
	return items, last, err
}

// advance returns those of a batch that have not changed since the dump began.
// At the end it returns the saved items.
func (shot *snapshot) advance(items []store.Item, last []byte) []store.Item {
	shot.mu.Lock()
	defer shot.mu.Unlock()
	items = slices.DeleteFunc(items, func(item store.Item) bool {
		_, changed := shot.saved[item.Name]
		return changed
	})
	if shot.readUpTo, shot.finished = last, last == nil; shot.finished {
		for _, item := range shot.saved {
			if item != nil {
				items = append(items, *item)
			}
		}
	}
	return items
}

// change is like update, but first saves the item for any dump that has yet to read it.
func (s *Store) change(ctx context.Context, p *part, name string, apply func(*bolt.Tx) error) error {
	return s.update(ctx, func(tx *bolt.Tx) error {
		for _, shot := range s.snapshots {
			if shot.part == p {
				shot.save(tx, name)
			}
		}
		return apply(tx)
	})
}

func (shot *snapshot) save(tx *bolt.Tx, name string) {
	shot.mu.Lock()
	defer shot.mu.Unlock()
	if _, saved := shot.saved[name]; saved || shot.finished || bytes.Compare(keyOf(name), shot.readUpTo) <= 0 {
		return
	}
	shot.saved[name] = nil
	if item, found := shot.part.read(tx, name); found {
		shot.saved[name] = &item
	}
}
