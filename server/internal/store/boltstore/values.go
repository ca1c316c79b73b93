package boltstore

import (
	"bytes"
	"context"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	var value []byte
	err := s.view(ctx, func(tx *bolt.Tx) error {
		if value = bytes.Clone(findValue(tx, keyOf(key))); value == nil {
			return store.ErrNotFound
		}
		return nil
	})
	return value, err
}

// Swap implements store.Store.
func (s *Store) Swap(ctx context.Context, name string, old, next []byte, keep time.Duration) error {
	key := keyOf(name)
	return s.change(ctx, valuePart, name, func(tx *bolt.Tx) error {
		if current := findValue(tx, key); !store.Same(current, old) && !store.Same(current, next) {
			return store.ErrConflict
		}
		if err := deleteValue(tx, key); err != nil || next == nil {
			return err
		}
		until, err := schedule(tx, keep, valueKind, key, checksumOf(next))
		if err != nil {
			return err
		}
		return tx.Bucket(valuesBucket).Put(key, slices.Concat(until, next))
	})
}

// findValue returns nil for a value that is absent or has expired. A stored
// record is a deadline followed by the value.
func findValue(tx *bolt.Tx, key []byte) []byte {
	record := tx.Bucket(valuesBucket).Get(key)
	if record == nil || deadline(record[:deadlineSize]).passed() {
		return nil
	}
	return record[deadlineSize:]
}

func deleteValue(tx *bolt.Tx, key []byte) error {
	values := tx.Bucket(valuesBucket)
	record := values.Get(key)
	if record == nil {
		return nil
	}
	if err := unschedule(tx, record[:deadlineSize], valueKind, key); err != nil {
		return err
	}
	return values.Delete(key)
}
