package storetest

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy stands before a Redis on loopback, and spoils what it sends on demand.
type Proxy struct {
	URL string
	// Mute swallows everything that Redis sends, and stays connected.
	Mute atomic.Bool
	// MuteSubscriptions does so only for subscribers. One that has been muted stays mute.
	MuteSubscriptions atomic.Bool

	mu     sync.Mutex
	word   []byte
	toLose int
}

// StartProxy returns a proxy that listens until the test ends.
func StartProxy(t testing.TB, target *RedisServer) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	p := &Proxy{URL: "redis://" + listener.Addr().String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go p.relay(client, target.Address)
		}
	}()
	return p
}

// LoseReplies lets the next count commands that hold a word run, then cuts
// their connections in place of the replies.
func (p *Proxy) LoseReplies(word string, count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.word, p.toLose = []byte(word), count
}

// RepliesToLose returns what is left of that count.
func (p *Proxy) RepliesToLose() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.toLose
}

func (p *Proxy) dooms(command []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.toLose == 0 || !bytes.Contains(command, p.word) {
		return false
	}
	p.toLose--
	return true
}

func (p *Proxy) relay(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	var doomed, subscribed atomic.Bool
	go func() {
		defer server.Close()
		for command := range chunks(client) {
			if p.dooms(command) {
				doomed.Store(true)
			}
			if bytes.Contains(command, []byte("subscribe\r\n")) {
				subscribed.Store(true)
			}
			_, _ = server.Write(command)
		}
	}()
	muted := false
	for reply := range chunks(server) {
		if doomed.Load() {
			return
		}
		muted = muted || subscribed.Load() && p.MuteSubscriptions.Load()
		if !muted && !p.Mute.Load() {
			_, _ = client.Write(reply)
		}
	}
}

func chunks(from net.Conn) func(yield func([]byte) bool) {
	return func(yield func([]byte) bool) {
		buffer := make([]byte, 32<<10)
		for {
			if n, err := from.Read(buffer); err != nil || !yield(buffer[:n]) {
				return
			}
		}
	}
}
