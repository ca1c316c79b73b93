package peer

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// faultyBus publishes each packet `copies` times, and its subscriptions can go mute.
type faultyBus struct {
	storetest.Bus
	copies  atomic.Int32
	muted   atomic.Int32 // subscriptions up to this one hear nothing
	lost    atomic.Int32 // subscriptions up to this one hear, but senders are told that they do not
	made    atomic.Int32
	onLines atomic.Int32 // packets
}

func (b *faultyBus) Publish(ctx context.Context, to store.Node, packet []byte) error {
	if len(packet) > 0 {
		b.onLines.Add(1)
	}
	for range b.copies.Load() {
		_ = b.Bus.Publish(ctx, to, packet)
	}
	if b.made.Load() <= b.lost.Load() {
		return storetest.ErrDown
	}
	return nil
}

func (b *faultyBus) Listen(ctx context.Context, node store.Node, deliver func([]byte)) error {
	number := b.made.Add(1)
	return b.Bus.Listen(ctx, node, func(packet []byte) {
		if number > b.muted.Load() {
			deliver(packet)
		}
	})
}

type jsonCodec struct{}

func (jsonCodec) Encode(_ store.Node, p Packet[int]) ([]byte, error) { return json.Marshal(p) }

func (jsonCodec) Decode(encoded []byte) (p Packet[int], err error) {
	err = json.Unmarshal(encoded, &p)
	return p, err
}

func (c jsonCodec) Head(encoded []byte) (Packet[int], error) { return c.Decode(encoded) }

type end struct {
	mu       sync.Mutex
	received []int
	broken   int
}

func (e *end) Receive(n int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.received = append(e.received, n)
}

func (e *end) Broken() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.broken++
}

func (e *end) want(t *testing.T, broken int, received ...int) {
	t.Helper()
	synctest.Wait()
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.broken != broken || !slices.Equal(e.received, received) {
		t.Fatalf("it broke %d times and received %v, want %d and %v", e.broken, e.received, broken, received)
	}
}

// pair is a line from node 1 to node 2, on which 1 has been sent.
type pair struct {
	bus            faultyBus
	dead           atomic.Bool
	from, to       *Exchange[int]
	line           *Line[int]
	caller, callee end
}

func withPair(t *testing.T, test func(*testing.T, *pair)) {
	synctest.Test(t, func(t *testing.T) {
		p := &pair{}
		p.bus.copies.Store(1)
		open := func(self store.Node) *Exchange[int] {
			e := Open(t.Context(), Config[int]{
				Codec: jsonCodec{}, Bus: &p.bus, Self: self, Log: zap.NewNop(),
				Alive:  func(context.Context, store.Node) (bool, error) { return !p.dead.Load(), nil },
				Accept: func(*Line[int]) Handler[int] { return &p.callee },
			})
			t.Cleanup(e.Close)
			return e
		}
		p.from, p.to = open(1), open(2)
		p.line = p.from.Dial(2, &p.caller)
		p.line.Send(1)
		synctest.Wait()
		test(t, p)
	})
}

func TestMessagesArriveOnceAndInOrderThoughPacketsDouble(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.bus.copies.Store(2)
		sent := []int{1}
		for n := 2; n < 1000; n++ {
			p.line.Send(n)
			sent = append(sent, n)
		}
		time.Sleep(time.Minute)
		p.callee.want(t, 0, sent...)
		p.caller.want(t, 0)
	})
}

func TestALostPacketBreaksBothEndsThoughNothingFollowsIt(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.bus.copies.Store(0)
		p.line.Send(2)
		synctest.Wait()
		p.bus.copies.Store(1)
		time.Sleep(2 * tick)
		p.callee.want(t, 1, 1)
		p.caller.want(t, 1)
	})
}

func TestALineToADeadNodeBreaksSoon(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.bus.copies.Store(0)
		p.dead.Store(true)
		time.Sleep(2 * tick)
		p.caller.want(t, 1)
	})
}

func TestAMuteSubscriptionIsReplaced(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.bus.muted.Store(2)
		time.Sleep(silence + tick/2)
		if p.to.Hearing() {
			t.Fatal("the exchange still claims to hear")
		}
		time.Sleep(3 * tick)
		p.caller.want(t, 1)
		p.from.Dial(2, &end{}).Send(2)
		p.callee.want(t, 1, 1, 2)
	})
}

func TestASubscriptionThatSendersCannotFindIsReplaced(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.bus.lost.Store(2)
		time.Sleep(refusal + 2*tick)
		p.from.Dial(2, &end{}).Send(2)
		p.callee.want(t, 1, 1, 2)
		if p.bus.made.Load() == 2 {
			t.Fatal("nobody subscribed again")
		}
	})
}

func TestClosingTellsTheOtherEndAtOnce(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.from.Close()
		p.callee.want(t, 1, 1)
	})
}

func TestALateCopyOfItsFirstPacketDoesNotOpenALineAgain(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		p.from.Close()
		p.callee.want(t, 1, 1)
		first, err := json.Marshal(Packet[int]{From: 1, Line: p.line.id, Number: 1, Opens: true, Messages: []int{1}})
		if err != nil {
			t.Fatal(err)
		}
		p.to.deliver(first)
		p.callee.want(t, 1, 1)
	})
}

// stuck is a handler that does not return until it is closed.
type stuck chan struct{}

func (s stuck) Receive(int) { <-s }
func (stuck) Broken()       {}

func TestAStuckLineHoldsUpNoOtherAndItsQueueIsBounded(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		handler := make(stuck)
		defer close(handler)
		var accepted *Line[int]
		p.to.Accept = func(l *Line[int]) Handler[int] { accepted = l; return handler }
		var sender end
		slow := p.from.Dial(2, &sender)
		slow.Send(1)
		synctest.Wait()
		p.line.Send(2)
		p.callee.want(t, 0, 1, 2)

		for range maxUnread {
			accepted.arrive(nil)
		}
		sender.want(t, 0)
		slow.Send(2)
		sender.want(t, 1)
		p.caller.want(t, 0)
	})
}

func TestPacketsThatALineSends(t *testing.T) {
	withPair(t, func(t *testing.T, p *pair) {
		want := func(what string, packets int32, do func()) {
			t.Helper()
			before := p.bus.onLines.Load()
			do()
			synctest.Wait()
			if sent := p.bus.onLines.Load() - before; sent != packets {
				t.Errorf("%s took %d packets, want %d", what, sent, packets)
			}
		}
		want("a message with the next", 1, func() {
			p.line.SendWithNext(2)
			synctest.Wait()
			p.line.Send(3)
		})
		p.line.SendWithNext(4)
		time.Sleep(tick)
		p.callee.want(t, 0, 1, 2, 3, 4)
		want("ten quiet seconds, at both ends", 40, func() { time.Sleep(10 * time.Second) })
		time.Sleep(tick / 2)
		want("40 messages in ten seconds, and the other end's ticks", 40+20, func() {
			for range 40 {
				p.line.Send(0)
				time.Sleep(tick)
			}
		})
	})
}
