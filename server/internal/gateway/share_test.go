package gateway

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneAddressCannotTakeEveryPlaceToOpen(t *testing.T) {
	options := behindProxies
	options.SocketsPerAddress = 2 * opensAtOnce
	onFakeClock(t, options, func(t *testing.T, r *rig) {
		var stuck atomic.Int32
		r.opening = func(ctx context.Context, s *fakeSession) error {
			if s.Address() != "192.0.2.1" {
				return nil
			}
			stuck.Add(1)
			<-ctx.Done()
			return ctx.Err()
		}
		for range opensAtOnce {
			c, err := r.tryDial(binaryProtocol, http.Header{"X-Forwarded-For": {"192.0.2.1"}})
			if err != nil {
				t.Fatal(err)
			}
			c.send(hello)
		}
		synctest.Wait()
		start := time.Now()
		r.join(binaryProtocol)
		wantElapsed(t, start, 0)
		if got := stuck.Load(); got != opensPerAddress {
			t.Errorf("%d sessions of one address were opening, want %d", got, opensPerAddress)
		}
	})
}

func TestOneAddressCannotHoldEveryConnection(t *testing.T) {
	options := behindProxies
	options.SocketsPerAddress = 1
	hook := New(nil, options).LimitConnections()
	connect := func(from string) (conn net.Conn, kept bool) {
		near, far := net.Pipe()
		t.Cleanup(func() { near.Close() })
		conn = comingFrom(from, far)
		hook(conn, http.StateNew)
		if kept = !errors.Is(far.SetDeadline(time.Time{}), io.ErrClosedPipe); !kept {
			hook(conn, http.StateClosed)
		}
		return conn, kept
	}
	want := func(from string, wanted bool) net.Conn {
		t.Helper()
		conn, kept := connect(from)
		if kept != wanted {
			t.Fatalf("a connection from %s: kept is %t", from, kept)
		}
		return conn
	}
	var last net.Conn
	for range spareConnections + connectionsPerSocket {
		last = want("192.0.2.1", true)
		want("10.0.0.1", true)
	}
	want("192.0.2.1", false)
	want("192.0.2.2", true)
	want("10.0.0.1", true)
	hook(last, http.StateHijacked)
	want("192.0.2.1", true)
}
