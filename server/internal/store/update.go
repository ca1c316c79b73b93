package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"
)

// updateAttempts bounds Update. An attempt fails only when another writer
// succeeds, so this many writers at once all get through.
const updateAttempts = 32

// Update replaces the value of key with what change makes of it, starting again
// when another writer gets in between, and returns ErrConflict if that goes on.
//
// change receives nil if the key is absent, and may run more than once.
// Returning nil deletes the key. Returning the same value writes nothing, and
// so does not renew the retention. As with Swap, two writers that make the same
// value from the same value both succeed: a bare counter would miss a step.
func Update(ctx context.Context, s Store, key string, keep time.Duration, change func(old []byte) ([]byte, error)) error {
	for range updateAttempts {
		old, err := s.Get(ctx, key)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		next, err := change(bytes.Clone(old))
		if err != nil || Same(old, next) {
			return err
		}
		if err := s.Swap(ctx, key, old, next, keep); !errors.Is(err, ErrConflict) {
			return err
		}
	}
	return fmt.Errorf("gave up after %d attempts: %w", updateAttempts, ErrConflict)
}

// Delete removes a value, if it is there.
func Delete(ctx context.Context, s Store, key string) error {
	return Update(ctx, s, key, 0, func([]byte) ([]byte, error) { return nil, nil })
}

// Same compares values as Swap does: nil is absence, and differs from empty.
func Same(a, b []byte) bool {
	return (a == nil) == (b == nil) && bytes.Equal(a, b)
}
