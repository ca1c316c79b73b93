// Package peer makes connections between nodes out of a bus that promises
// nothing. A line delivers its messages once and in order, or it breaks, and
// then both ends are told. There is no resending: whoever used the line starts
// again on a new one, from the current state.
package peer

import (
	"context"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// tick is how often the subscription shows that it works. A quiet line does at every second tick.
	tick = 250 * time.Millisecond
	// silence is how long either may show nothing before it counts as broken.
	silence = 2 * time.Second
	// refusal is how long the bus may refuse a node's packets to itself before it subscribes again.
	refusal = time.Second
	// remembered is how long an ended line is known, so that a late copy of its first packet does not reopen it.
	remembered = time.Minute
)

// Handler is one end of a line. Its methods are called one at a time, on the line's
// own goroutine. One that blocks holds up that line alone.
type Handler[M any] interface {
	Receive(message M)
	// Broken is called once, and last.
	Broken()
}

// Config describes an exchange for messages of type M.
type Config[M any] struct {
	Codec Codec[M]
	Bus   store.Bus
	Self  store.Node
	Log   *zap.Logger
	// Metrics may be nil.
	Metrics *metrics.Set
	// Alive lets a line to a dead node break before it has been silent for long.
	Alive func(context.Context, store.Node) (bool, error)
	// Accept returns the handler for a line that another node has dialled.
	Accept func(*Line[M]) Handler[M]
}

// Exchange holds a node's lines, and its one subscription to the bus.
type Exchange[M any] struct {
	Config[M]
	ctx    context.Context
	cancel context.CancelFunc
	tasks  sync.WaitGroup
	heard  atomic.Pointer[time.Time] // the last packet from anyone

	mu    sync.Mutex
	lines map[uint64]*Line[M]
	ended map[uint64]time.Time // the lines that others dialled, for a while
}

// Open returns an exchange that must be closed, once it has subscribed or ctx has ended.
func Open[M any](ctx context.Context, config Config[M]) *Exchange[M] {
	config.Metrics = metrics.OrNew(config.Metrics)
	e := &Exchange[M]{Config: config, lines: map[uint64]*Line[M]{}, ended: map[uint64]time.Time{}}
	e.ctx, e.cancel = context.WithCancel(context.Background())
	e.tasks.Go(e.listen)
	for !e.Hearing() && wait.For(ctx, time.Millisecond) {
		continue
	}
	return e
}

// Hearing reports whether the subscription delivers.
func (e *Exchange[M]) Hearing() bool {
	heard := e.heard.Load()
	return heard != nil && time.Since(*heard) < silence
}

// listen subscribes again whenever the subscription fails or falls mute.
func (e *Exchange[M]) listen() {
	for ok := true; ok; ok = wait.For(e.ctx, tick) {
		ctx, hangUp := context.WithCancel(e.ctx)
		e.tasks.Go(func() {
			defer hangUp()
			e.echo(ctx)
		})
		err := e.Bus.Listen(ctx, e.Self, e.deliver)
		hangUp()
		if e.ctx.Err() == nil {
			e.Log.Warn("no messages are arriving from other nodes; subscribing again", zap.Error(err))
		}
	}
}

// echo sends the node empty packets. It returns once they stop arriving, or
// keep being refused: a subscription that a failover has left on a replica
// still hears, while the new primary tells every sender that nobody listens.
func (e *Exchange[M]) echo(ctx context.Context) {
	start := time.Now()
	for accepted := start; wait.For(ctx, tick) && (e.Hearing() || time.Since(start) < silence); {
		sending, cancel := context.WithTimeout(ctx, silence)
		err := e.Bus.Publish(sending, e.Self, nil)
		if cancel(); err == nil {
			accepted = time.Now()
		} else if time.Since(accepted) >= refusal {
			return
		}
	}
}

func (e *Exchange[M]) deliver(encoded []byte) {
	e.heard.Store(new(time.Now()))
	if len(encoded) == 0 {
		return
	}
	p, err := e.Codec.Head(encoded)
	if err != nil {
		e.Log.Warn("a packet from another node cannot be read", zap.Error(err)) // its line will find the gap
		return
	}
	e.mu.Lock()
	l := e.lines[p.Line]
	_, ended := e.ended[p.Line]
	e.mu.Unlock()
	if l == nil && p.Opens && !ended {
		l = e.newLine(p.From, p.Line)
		l.start(e.Accept(l))
	}
	if l != nil {
		l.arrive(encoded)
	}
}

func (e *Exchange[M]) remove(l *Line[M]) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.lines, l.id)
	maps.DeleteFunc(e.ended, func(_ uint64, at time.Time) bool { return time.Since(at) > remembered })
	if !l.dialled {
		e.ended[l.id] = time.Now()
	}
}

// Dial opens a line to a node. Messages can be sent on it at once.
func (e *Exchange[M]) Dial(to store.Node, handler Handler[M]) *Line[M] {
	l := e.newLine(to, rand.Uint64())
	l.dialled = true
	l.start(handler)
	return l
}

// Close breaks every line, and returns once their handlers have been told.
func (e *Exchange[M]) Close() {
	e.mu.Lock()
	e.cancel()
	e.mu.Unlock()
	e.tasks.Wait()
}
