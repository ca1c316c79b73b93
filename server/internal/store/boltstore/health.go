package boltstore

import (
	"context"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// ballastSize is the free space that a full disk must regain. A small write would fit
// in the file's spare pages, and report health while moves are still refused.
const ballastSize = 256 << 10

var ballastKey = []byte("ballast")

// Ping implements store.Store. Once the disk has refused a write, Ping fails
// until it can write a ballast, whose pages it then frees for the games.
func (s *Store) Ping(ctx context.Context) error {
	if !s.unwritable.Load() {
		return s.view(ctx, func(*bolt.Tx) error { return nil })
	}
	err := s.update(ctx, func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(ballastKey, make([]byte, ballastSize)) })
	if err == nil {
		err = s.update(ctx, func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Delete(ballastKey) })
	}
	if err != nil {
		return fmt.Errorf("the file cannot be written: %w", err)
	}
	s.unwritable.Store(false)
	return nil
}
