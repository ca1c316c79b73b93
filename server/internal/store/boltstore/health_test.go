package boltstore

import (
	"errors"
	"testing"

	"github.com/rollroom/rollroom/server/internal/store"
)

func TestPingFailsFromARefusedWriteUntilThereIsRoom(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	s := open(t, dir)
	if err := s.Append(ctx, "none", 1, 0, nil, 0); !errors.Is(err, store.ErrNotFound) || s.unwritable.Load() {
		t.Fatalf("a refusal is taken for a full disk (%v)", err)
	}
	s.db.MaxSize = ballastSize / 2
	large := make([]byte, s.db.MaxSize)
	if s.Swap(ctx, "large", nil, large, 0) == nil {
		t.Fatal("the file is not full")
	}
	must(t, s.Swap(ctx, "small", nil, []byte("fits in a spare page"), 0))
	if s.Ping(ctx) == nil {
		t.Fatal("a full file is healthy")
	}
	s.db.MaxSize = 0
	must(t, s.Ping(ctx))
	must(t, s.Swap(ctx, "large", nil, large, 0))
	must(t, s.Close())
	if items := contents(t, open(t, dir)); len(items) != 2 {
		t.Errorf("the file holds %d items", len(items))
	}
}
