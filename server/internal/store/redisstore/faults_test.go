package redisstore

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestALostReplyDoesNotDoubleAWrite(t *testing.T) {
	for name, test := range map[string]struct {
		options    string
		firstFails bool
	}{
		"go-redis retries":   {"", false},
		"the caller retries": {"?max_retries=-1", true},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, link := t.Context(), storetest.StartProxy(t, storetest.StartRedis(t, storetest.Guard{}))
			s := open(t, link.URL+test.options)
			// Otherwise the lost reply would be NOSCRIPT, before any write.
			must(t, writeScript.Load(ctx, s.client).Err())
			must(t, swapScript.Load(ctx, s.client).Err())

			lose := func(write func() error, verify func()) {
				link.LoseReplies("evalsha", 1)
				if err := write(); (err != nil) != test.firstFails || link.RepliesToLose() > 0 {
					t.Fatalf("the write whose reply was to be lost returned %v", err)
				}
				verify()
				must(t, write())
				verify()
			}
			lose(func() error { return s.Create(ctx, "room", 1, storetest.Entries("a"), time.Hour) },
				func() { storetest.WantLog(t, s, "room", "a") })
			lose(func() error { return s.Append(ctx, "room", 1, 1, storetest.Entries("b", "c"), time.Hour) },
				func() { storetest.WantLog(t, s, "room", "a", "b", "c") })
			lose(func() error { return s.Swap(ctx, "key", nil, []byte("a"), time.Hour) },
				func() { _, err := s.Get(ctx, "key"); must(t, err) })
		})
	}
}

// The socket's own time-out is an hour, so only the context can end this call.
func TestAMuteRedisCannotOutlastTheDeadline(t *testing.T) {
	link := storetest.StartProxy(t, storetest.StartRedis(t, storetest.Guard{}))
	s := open(t, link.URL+"?read_timeout=1h")
	link.Mute.Store(true)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.Read(ctx, "room"); !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("Read: %v, want a time-out", err)
	}
	link.Mute.Store(false)
	must(t, s.Ping(t.Context()))
}

// A newly promoted replica may not know the scripts.
func TestForgottenScriptsAreSentAgain(t *testing.T) {
	ctx, s := t.Context(), open(t, storetest.Redis(t))
	must(t, s.Create(ctx, "room", 1, storetest.Entries("a"), time.Hour))
	must(t, s.client.ScriptFlush(ctx).Err())
	must(t, s.Append(ctx, "room", 1, 1, storetest.Entries("b"), time.Hour))
	storetest.WantLog(t, s, "room", "a", "b")
}
