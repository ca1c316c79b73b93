package redisstore

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestBulkCallsEachGetTheirOwnAnswer(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t, storetest.Guard{}) // which knows no script yet
	ctx, s := store.Bulk(t.Context()), open(t, server.URL)
	var callers sync.WaitGroup
	var winners atomic.Int32
	for i := range 100 {
		callers.Go(func() {
			own := strconv.Itoa(i)
			if _, err := s.Get(ctx, own); !errors.Is(err, store.ErrNotFound) {
				t.Errorf("reading %s before it is written: %v", own, err)
			}
			written := s.Swap(ctx, own, nil, []byte(own), 0)
			if value, err := s.Get(ctx, own); written != nil || string(value) != own {
				t.Errorf("%s reads as %q: %v", own, value, errors.Join(written, err))
			}
			if s.Swap(ctx, "prize", nil, []byte(own), 0) == nil {
				winners.Add(1)
			}
		})
	}
	if callers.Wait(); winners.Load() != 1 {
		t.Fatalf("%d callers won one swap", winners.Load())
	}
	server.Kill()
	if _, err := s.Get(ctx, "prize"); err == nil || errors.Is(err, store.ErrNotFound) {
		t.Fatalf("a dead server answered %v", err)
	}
}
