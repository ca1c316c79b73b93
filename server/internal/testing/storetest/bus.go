package storetest

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/rollroom/rollroom/server/internal/store"
)

// busBacklog is how far a listener may fall behind before it loses packets.
const busBacklog = 4096

// Bus is a store.Bus with no I/O. The zero value is ready.
type Bus struct {
	mu      sync.Mutex
	inboxes map[store.Node]chan []byte
}

// Publish implements store.Bus.
func (b *Bus) Publish(ctx context.Context, to store.Node, packet []byte) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case b.inboxes[to] <- packet:
	default:
	}
	return ctx.Err()
}

// Listen implements store.Bus.
func (b *Bus) Listen(ctx context.Context, node store.Node, deliver func([]byte)) error {
	inbox := make(chan []byte, busBacklog)
	b.mu.Lock()
	if b.inboxes == nil {
		b.inboxes = map[store.Node]chan []byte{}
	}
	b.inboxes[node] = inbox
	b.mu.Unlock()

	for deliver(nil); ; {
		select {
		case packet := <-inbox:
			deliver(packet)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// FlakyBus is one node's link to a bus, which fails on demand.
type FlakyBus struct {
	store.Bus
	// Bytes counts what has been published.
	Bytes atomic.Int64

	down  atomic.Bool
	mutes atomic.Int64
}

// SetDown makes publishing fail and silences every subscription, or ends that.
func (f *FlakyBus) SetDown(down bool) { f.down.Store(down) }

// Mute silences the current subscription for good, and tells nobody.
func (f *FlakyBus) Mute() { f.mutes.Add(1) }

// Publish implements store.Bus.
func (f *FlakyBus) Publish(ctx context.Context, to store.Node, packet []byte) error {
	if f.down.Load() {
		return ErrDown
	}
	f.Bytes.Add(int64(len(packet)))
	return f.Bus.Publish(ctx, to, packet)
}

// Listen implements store.Bus.
func (f *FlakyBus) Listen(ctx context.Context, node store.Node, deliver func([]byte)) error {
	mutes := f.mutes.Load()
	return f.Bus.Listen(ctx, node, func(packet []byte) {
		if !f.down.Load() && f.mutes.Load() == mutes {
			deliver(packet)
		}
	})
}
