package simulation

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

var errNetwork = errors.New("the connection was reset")

// luck is a stream of random numbers that goroutines may share.
type luck struct {
	mu     sync.Mutex
	stream *rand.Rand
}

func newLuck(seed, stream uint64) *luck { return &luck{stream: rand.New(rand.NewPCG(seed, stream))} }

func (l *luck) below(n int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.stream.IntN(n)
}

func (l *luck) upTo(d time.Duration) time.Duration {
	return time.Duration(1+l.below(int(d/time.Microsecond))) * time.Microsecond
}

// stall holds callers up until a time.
type stall struct{ until atomic.Int64 }

func (s *stall) begin(d time.Duration) { s.until.Store(time.Now().Add(d).UnixNano()) }

func (s *stall) sitOut() {
	for time.Now().UnixNano() < s.until.Load() {
		time.Sleep(time.Until(time.Unix(0, s.until.Load())))
	}
}

// wire is one node's way to the store and the bus.
type wire struct {
	world  *world
	luck   *luck
	frozen stall // every call, packet and frame
	deaf   stall // only the packets that come in
	cut    atomic.Bool
}

func (w *wire) unlucky() bool { return w.world.harmful() && w.luck.below(w.world.oddsOfMishap) == 0 }

func (w *wire) delay() time.Duration {
	if w.unlucky() {
		return w.luck.upTo(3 * time.Second)
	}
	return w.luck.upTo(3 * time.Millisecond)
}

// call carries a request and its reply. Either can be late or lost, and the
// request can arrive twice, or long after its caller has given up.
func call[T any](ctx context.Context, w *wire, request func(context.Context) (T, error)) (T, error) {
	var none T
	if w.cut.Load() || w.unlucky() {
		return none, errNetwork
	}
	var result T
	replied, sent := make(chan error, 1), time.Now()
	arrive := func() (T, error) {
		if w.world.losses.since(sent) { // it was sent to a primary that has gone
			return none, errNetwork
		}
		return request(context.Background())
	}
	w.world.tasks.Go(func() {
		time.Sleep(w.delay())
		w.frozen.sitOut()
		var err error
		result, err = arrive()
		w.frozen.sitOut()
		if w.cut.Load() || w.unlucky() {
			err = errNetwork
		}
		time.Sleep(w.delay())
		replied <- err
		if w.unlucky() {
			time.Sleep(w.luck.upTo(4 * time.Second))
			_, _ = arrive()
		}
	})
	select {
	case err := <-replied:
		if err != nil {
			return none, err
		}
		return result, nil
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func send(ctx context.Context, w *wire, request func(context.Context) error) error {
	_, err := call(ctx, w, func(ctx context.Context) (struct{}, error) { return struct{}{}, request(ctx) })
	return err
}

// Publish implements store.Bus.
func (w *wire) Publish(ctx context.Context, to store.Node, packet []byte) error {
	return send(ctx, w, func(ctx context.Context) error {
		if w.unlucky() {
			return nil
		}
		return w.world.bus.Publish(ctx, to, packet)
	})
}

// Listen implements store.Bus.
func (w *wire) Listen(ctx context.Context, node store.Node, deliver func([]byte)) error {
	if !wait.For(ctx, w.delay()) {
		return ctx.Err()
	}
	return w.world.bus.Listen(ctx, node, func(packet []byte) {
		w.frozen.sitOut()
		w.deaf.sitOut()
		if !w.cut.Load() {
			deliver(packet)
		}
	})
}
