// Package client is a Rollroom device for scripts, bots and tests.
//
// A [Client] sends inputs and keeps the latest view. It answers heartbeats, adds
// its share to the dice and keeps to the server's rate. When its connection
// drops it reconnects and carries on, and each input still applies once.
package client

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Options say where and how to connect. Only URLs is required.
type Options struct {
	// URLs are tried in turn, such as "http://localhost:8080" or any other form
	// that [SocketURL] takes. Several must be nodes of one cluster.
	URLs []string
	// Token is an earlier [Client.Token]. Without one the client is a new device.
	Token string
	// Credential, if set, returns a JWT of the operator's sign-in, whose subject is
	// then the player. It is asked before each connection, so it can renew one that
	// is about to expire, and has 10 s. An error counts as a connection that failed.
	Credential func(context.Context) (string, error)
	// Locale asks for texts in a language, by a BCP 47 tag such as "de" or "es-MX".
	// The default is English. The player's Language setting comes before it.
	Locale string
	// Name is the program's name and version, for the operator's log. A player's
	// name is set with [Client.Configure].
	Name string
	// JSON sends and receives text frames in place of binary ones.
	JSON bool
	// Patience is the least time for which to keep reconnecting, or retrying an
	// input while the game is paused. The default is 30 s.
	Patience time.Duration
	// HTTPClient makes the handshakes. The default is http.DefaultClient.
	HTTPClient *http.Client
	// Waiting, if set, hears why a server keeps Dial waiting, as when this address
	// is over a limit. It is called once for each new reason, before Dial returns.
	Waiting func(*CloseError)
}

// Client is one device. Its methods are safe for concurrent use.
//
// Inputs go one at a time, each quoting the latest view. A method that sends
// one returns when the server has dealt with it, and [Client.View] then shows
// the effect. If it was refused the error is a [*Refusal]. If the context ends
// first, the input may still apply. Only [Client.SendKey] does not wait.
//
// Once the client has stopped, inputs fail with the cause: [ErrClosed], a
// [*CloseError], or the last failure to reconnect.
type Client struct {
	options   Options
	run       uint32
	lifetime  context.Context
	stop      context.CancelCauseFunc
	stopped   chan struct{} // closed when the last connection is gone
	sending   chan struct{} // full while a caller has an input under way
	wake      chan struct{} // tells the connection's writer to look for work
	lastClose error         // by a server; read only once stopped

	mu      sync.Mutex
	state   state
	changed chan struct{} // closed and replaced when a frame has changed the state
}

// Dial connects and returns once the first view has come. It fails at once if
// no URL leads to a server, and keeps trying while one is there but not ready.
// ctx bounds only the dialling. Call Close when done.
func Dial(ctx context.Context, options Options) (*Client, error) {
	if len(options.URLs) == 0 {
		return nil, errors.New("no server URL was given")
	}
	options.URLs = slices.Clone(options.URLs)
	for i, address := range options.URLs {
		var err error
		if options.URLs[i], err = SocketURL(address); err != nil {
			return nil, err
		}
	}
	options.Patience = cmp.Or(options.Patience, 30*time.Second)
	c := &Client{
		options: options,
		run:     1 + rand.Uint32N(math.MaxUint32),
		stopped: make(chan struct{}),
		sending: make(chan struct{}, 1),
		wake:    make(chan struct{}, 1),
		state:   state{token: options.Token},
		changed: make(chan struct{}),
	}
	c.lifetime, c.stop = context.WithCancelCause(context.Background())
	go func() {
		defer close(c.stopped)
		c.stop(c.stayConnected())
	}()
	if err := c.await(ctx, func(s *state) bool { return s.view != nil }); err != nil {
		c.Close()
		if ctx.Err() != nil {
			err = errors.Join(err, c.lastClose)
		}
		return nil, err
	}
	return c, nil
}

// Close disconnects. The device keeps its seat, for a later Dial with its token.
func (c *Client) Close() {
	c.stop(ErrClosed)
	<-c.stopped
}

// Token returns the secret that names this device. It changes only if the
// server has forgotten the device.
func (c *Client) Token() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state.token
}

// Connected reports whether the view is live, and not left over from a connection that was lost.
func (c *Client) Connected() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state.live
}

// TurnedAway returns why the server is not letting the client back in, such as a
// limit on its address, or nil if it gave no such reason. The client keeps trying.
func (c *Client) TurnedAway() *CloseError {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state.turnedAway
}

// View returns the latest view, with the latest focus in it. The client never
// changes a view that it has returned, and neither may the caller.
func (c *Client) View() *pb.View {
	view, _ := c.latest()
	return view
}

// Await returns the first view that it sees to satisfy the condition, starting
// with the latest. Views are state: one that is soon replaced may be missed.
func (c *Client) Await(ctx context.Context, condition func(*pb.View) bool) (*pb.View, error) {
	for {
		view, changed := c.latest()
		if condition(view) {
			return view, nil
		}
		if err := c.wait(ctx, changed); err != nil {
			return nil, err
		}
	}
}

func (c *Client) latest() (*pb.View, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state.view, c.changed
}

// await returns when step, which runs under the lock, reports true.
func (c *Client) await(ctx context.Context, step func(*state) bool) error {
	for {
		c.mu.Lock()
		done, changed := step(&c.state), c.changed
		c.mu.Unlock()
		if done {
			return nil
		}
		if err := c.wait(ctx, changed); err != nil {
			return err
		}
	}
}

func (c *Client) wait(ctx context.Context, changed <-chan struct{}) error {
	select {
	case <-changed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-c.lifetime.Done():
	}
	select {
	case <-changed: // the last frame before the end still counts
		return nil
	default:
		return context.Cause(c.lifetime)
	}
}
