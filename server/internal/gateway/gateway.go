// Package gateway serves the protocol's WebSockets: the greeting, limits,
// heartbeats and sending. What the messages mean is up to a [Host].
//
// It queues nothing. Whoever wakes a socket pulls its frames one by one and
// writes them, until the kernel takes no more, so a peer that stops reading holds
// up only itself. On Linux a quiet socket is parked, with no goroutine or buffer.
package gateway

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway/kernel"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// A shutdown closes 3,000 sockets a second, so that their clients do not all return at once.
const (
	closesAtOnce = 60
	closeEvery   = 20 * time.Millisecond
)

// Options configure a Gateway. A zero limit means none.
type Options struct {
	// Log and Metrics may be nil.
	Log     *zap.Logger
	Metrics *metrics.Set
	// Origins lists the foreign pages that may connect, such as
	// "https://tv.example.com", or "*" for all.
	Origins []string
	// TrustedProxies are believed about X-Forwarded-For and X-Forwarded-Proto.
	TrustedProxies []netip.Prefix
	// SocketsPerAddress counts by Peer.Address.
	SocketsPerAddress int
	// InputsPerSecond is a socket's rate and its burst. Every message counts.
	InputsPerSecond int
	// GreetingTime is how long a new socket has to send its Hello.
	GreetingTime time.Duration
}

// Gateway is the http.Handler that turns requests into sessions.
type Gateway struct {
	host    Host
	options Options
	hints   hints
	started time.Time
	poller  kernel.Poller
	running sync.WaitGroup // one for each of sockets
	opening chan struct{}  // a place for each session that may be opening

	mu         sync.Mutex
	sockets    map[*socket]struct{}
	perAddress map[string]*share
	stopping   bool
}

// ErrStopping closes a socket of a server that is stopping, so that its client reconnects elsewhere.
var ErrStopping = &Closing{pb.CloseCode_CLOSE_CODE_RESTARTING, "the server is stopping"}

// New returns a gateway to the host.
func New(host Host, options Options) *Gateway {
	if options.Log == nil {
		options.Log = zap.NewNop()
	}
	options.Metrics = metrics.OrNew(options.Metrics)
	return &Gateway{
		host:       host,
		options:    options,
		hints:      newHints(options.Log),
		started:    time.Now(),
		opening:    make(chan struct{}, opensAtOnce),
		sockets:    map[*socket]struct{}{},
		perAddress: map[string]*share{},
	}
}

// ServeHTTP upgrades the request. It returns while the socket lives on, which
// frees the HTTP server's buffers and the stack that it has grown.
func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !g.options.allowsOrigin(r) {
		g.hints.refusedOrigin.give(r.Header.Get("Origin"), zap.String("host", clip(r.Host)))
		http.Error(w, "Pages from this origin may not connect to this server.", http.StatusForbidden)
		return
	}
	g.ServeAnyOrigin(w, r, g.host)
}

// ServeAnyOrigin is ServeHTTP for a host whose sessions any page may open, as they
// have no identity. Its sockets share every limit with the others.
func (g *Gateway) ServeAnyOrigin(w http.ResponseWriter, r *http.Request, host Host) {
	s := g.newSocket(r)
	in, err := s.upgrade(w, r)
	if err != nil {
		g.options.Log.Debug("upgrade failed", zap.String("address", s.address), zap.Error(err))
		return
	}
	if refusal := g.admit(s); refusal != nil {
		s.Close(refusal.Code, refusal.Reason)
		s.hangUp(in)
		return
	}
	go s.open(host, in)
}

// Shutdown closes every socket with RESTARTING, those that come later too, and
// waits for their sessions to close. If ctx ends first it cuts the connections
// and returns the context's error.
func (g *Gateway) Shutdown(ctx context.Context) error {
	g.mu.Lock()
	g.stopping = true
	open := slices.Collect(maps.Keys(g.sockets))
	g.mu.Unlock()
	for i, s := range open {
		if i > 0 && i%closesAtOnce == 0 {
			wait.For(ctx, closeEvery)
		}
		s.Close(ErrStopping.Code, ErrStopping.Reason)
	}

	closed := make(chan struct{})
	go func() {
		g.running.Wait()
		close(closed)
	}()
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	for s := range g.sockets {
		go s.conn.wire.Close() // closing a TLS connection can block
	}
	return fmt.Errorf("%d sockets are still open: %w", len(g.sockets), ctx.Err())
}

// admit counts the socket in, or says why not.
func (g *Gateway) admit(s *socket) *Closing {
	g.mu.Lock()
	defer g.mu.Unlock()
	held := g.perAddress[s.address]
	switch limit := g.options.SocketsPerAddress; {
	case g.stopping:
		return ErrStopping
	case s.conn.encoding == nil:
		return &Closing{pb.CloseCode_CLOSE_CODE_UNSUPPORTED_VERSION, "this server speaks " + binaryProtocol + " and " + jsonProtocol}
	case limit > 0 && held != nil && held.sockets >= limit:
		return &Closing{pb.CloseCode_CLOSE_CODE_OVER_LIMIT, "too many connections from this address"}
	}
	if held == nil {
		held = g.options.newShare()
		g.perAddress[s.address] = held
	}
	held.sockets++
	s.share = held
	g.sockets[s] = struct{}{}
	g.running.Add(1)
	g.options.Metrics.Sockets.Inc()
	return nil
}

func (g *Gateway) release(s *socket) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.sockets, s)
	if s.share.sockets--; s.share.sockets == 0 {
		delete(g.perAddress, s.address)
	}
	g.options.Metrics.Sockets.Dec()
	g.running.Done()
}
