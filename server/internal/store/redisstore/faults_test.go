package redisstore

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store/storetest"
)

// proxy stands between a store and its Redis, and spoils replies on demand.
type proxy struct {
	url      string
	loseNext atomic.Bool // cut the connection in place of the next reply
	mute     atomic.Bool // swallow replies and stay connected
}

func startProxy(t *testing.T) *proxy {
	target := parse(t, storetest.Redis(t)).Host
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	p := &proxy{url: "redis://" + listener.Addr().String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.relay(client, target)
		}
	}()
	return p
}

func (p *proxy) relay(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	reply := make([]byte, 4096)
	for {
		n, err := server.Read(reply)
		if err != nil || p.loseNext.Swap(false) {
			return
		}
		if !p.mute.Load() {
			_, _ = client.Write(reply[:n])
		}
	}
}

func TestALostReplyDoesNotDoubleAWrite(t *testing.T) {
	for name, test := range map[string]struct {
		options    string
		firstFails bool
	}{
		"go-redis retries":   {"", false},
		"the caller retries": {"?max_retries=-1", true},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, link := t.Context(), startProxy(t)
			s := open(t, link.url+test.options)
			// Otherwise the lost reply would be NOSCRIPT, before any write.
			must(t, writeScript.Load(ctx, s.client).Err())
			must(t, swapScript.Load(ctx, s.client).Err())

			lose := func(write func() error, verify func()) {
				link.loseNext.Store(true)
				if err := write(); (err != nil) != test.firstFails || link.loseNext.Load() {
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
	link := startProxy(t)
	s := open(t, link.url+"?read_timeout=1h")
	link.mute.Store(true)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.Read(ctx, "room"); !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("Read: %v, want a time-out", err)
	}
	link.mute.Store(false)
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
