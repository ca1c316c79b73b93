package upload

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/engine/record"
)

// pipes is a listener inside a synctest bubble.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.UnixAddr{} }

// onFakeClock serves the routes with no store, so a file gets as far as being checked.
func onFakeClock(t *testing.T, test func(*testing.T, pipes)) {
	synctest.Test(t, func(t *testing.T) {
		h := New(Options{Client: func(r *http.Request) (string, string) { return r.Host, "" }})
		mux, network := http.NewServeMux(), make(pipes)
		mux.HandleFunc("/imports", h.ServeFile)
		mux.HandleFunc("/import", h.ServeForm)
		server := &http.Server{Handler: mux}
		go server.Serve(network) //nolint:errcheck // it ends with the test
		test(t, network)
		server.Close()
		time.Sleep(readTime)
		h.memory.mu.Lock()
		defer h.memory.mu.Unlock()
		if h.memory.total != 0 || len(h.memory.byAddress) != 0 {
			t.Errorf("%d bytes are still held, by %v", h.memory.total, h.memory.byAddress)
		}
	})
}

// begin promises a body of a length, and sends a part of it.
func (p pipes) begin(t *testing.T, path, from string, length int, part string) net.Conn {
	near, far := net.Pipe()
	t.Cleanup(func() { near.Close() })
	p <- far
	go fmt.Fprintf(near, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n\r\n%s", path, from, length, part)
	synctest.Wait()
	return near
}

func wantAnswer(t *testing.T, conn net.Conn, after time.Duration, status int, cause string) {
	t.Helper()
	start := time.Now()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	if took := time.Since(start); response.StatusCode != status || !strings.Contains(string(text), cause) || took != after {
		t.Errorf("got %d %q after %v, want %d %q after %v", response.StatusCode, text, took, status, cause, after)
	}
}

func (p pipes) wantChecked(t *testing.T, from string) {
	t.Helper()
	wantAnswer(t, p.begin(t, "/imports", from, 2, "{}"), 0, http.StatusUnprocessableEntity, "")
}

func TestAStalledUploadIsToldSo(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p pipes) {
		for _, path := range []string{"/imports", "/import"} {
			wantAnswer(t, p.begin(t, path, "school", 100, "{"), stallTime, http.StatusRequestTimeout, "did not arrive in time")
		}
	})
}

func TestATrickleEndsAfterAMinute(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p pipes) {
		conn := p.begin(t, "/imports", "school", 100, "{")
		for range 4 {
			time.Sleep(14 * time.Second)
			fmt.Fprint(conn, " ")
		}
		wantAnswer(t, conn, 4*time.Second, http.StatusRequestTimeout, "did not arrive in time")
	})
}

func TestStalledUploadsHoldUpNoOtherAddress(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p pipes) {
		for n := range addressBytes / entryBytes {
			if n == 30 {
				p.wantChecked(t, "school")
			}
			p.begin(t, "/imports", "school", 100, "")
		}
		wantAnswer(t, p.begin(t, "/imports", "school", 100, ""), 0, http.StatusTooManyRequests, "from this address at once")
		p.wantChecked(t, "home")
		time.Sleep(stallTime)
		synctest.Wait()
		p.wantChecked(t, "school")
	})
}

func TestLargeUploadsAreHeldToTheirAddressesShareAndTheNodes(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p pipes) {
		nearlyAll := strings.Repeat(" ", record.MaxBytes-1)
		large := func(from string) net.Conn { return p.begin(t, "/imports", from, record.MaxBytes, nearlyAll) }
		large("a")
		large("a")
		wantAnswer(t, large("a"), 0, http.StatusTooManyRequests, "from this address at once")
		for _, from := range []string{"b", "b", "c", "c", "d", "d", "e"} {
			large(from)
		}
		wantAnswer(t, large("f"), 0, http.StatusServiceUnavailable, "just now")
	})
}
