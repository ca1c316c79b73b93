package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// contested holds "old", and refuses every swap as if another writer had won.
type contested struct {
	store.Store
	swaps int
}

func (*contested) Get(context.Context, string) ([]byte, error) {
	return []byte("old"), nil
}

func (c *contested) Swap(context.Context, string, []byte, []byte, time.Duration) error {
	c.swaps++
	return store.ErrConflict
}

func TestUpdate(t *testing.T) {
	errRefused := errors.New("refused")
	for name, test := range map[string]struct {
		change func([]byte) ([]byte, error)
		err    error
		swaps  int
	}{
		"no change writes nothing":  {func(old []byte) ([]byte, error) { return old, nil }, nil, 0},
		"an error writes nothing":   {func([]byte) ([]byte, error) { return nil, errRefused }, errRefused, 0},
		"attempts are bounded":      {func([]byte) ([]byte, error) { return nil, nil }, store.ErrConflict, 32},
		"a change in place is seen": {func(old []byte) ([]byte, error) { old[0]++; return old, nil }, store.ErrConflict, 32},
	} {
		s := &contested{}
		err := store.Update(t.Context(), s, "key", time.Hour, test.change)
		if !errors.Is(err, test.err) || s.swaps != test.swaps {
			t.Errorf("%s: %v after %d swaps, want %v after %d", name, err, s.swaps, test.err, test.swaps)
		}
	}
}
