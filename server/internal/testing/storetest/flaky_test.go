package storetest

import (
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
)

func TestFlaky(t *testing.T) {
	file, err := boltstore.Open(t.TempDir())
	must(t, err)
	defer file.Close()
	ctx, s := t.Context(), &Flaky{Store: file}

	s.SetDown(true)
	wantError(t, s.Create(ctx, "room", 1, Entries("a"), time.Hour), ErrDown)
	wantError(t, s.Ping(ctx), ErrDown)
	s.SetDown(false)

	s.LoseNextReply()
	_, err = s.Read(ctx, "room")
	wantError(t, err, store.ErrNotFound)
	wantError(t, s.Create(ctx, "room", 1, Entries("a"), time.Hour), ErrReplyLost)
	must(t, s.Append(ctx, "room", 1, 1, Entries("b"), time.Hour))
	WantLog(t, s, "room", "a", "b")
}
