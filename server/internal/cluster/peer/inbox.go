package peer

import (
	"context"
	"sync"
	"time"
)

// inbox hands a line's messages to its handler, once each and in order. It is safe for concurrent use.
type inbox[M any] struct {
	mu       sync.Mutex
	handler  Handler[M]
	received uint64 // the number of the last packet
	heard    time.Time
}

// deliver ignores a copy of an earlier packet, and any packet once the line's ctx
// has ended. An error is a reason to end the line.
func (in *inbox[M]) deliver(ctx context.Context, p Packet[M]) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	select {
	case <-ctx.Done():
		return nil
	default:
	}
	switch {
	case p.Number <= in.received:
		return nil
	case p.Ends:
		return errEnded
	case p.Number > in.received+1:
		return errGap
	}
	in.received, in.heard = p.Number, time.Now()
	for _, message := range p.Messages {
		in.handler.Receive(message)
	}
	return nil
}

func (in *inbox[M]) lastHeard() time.Time {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.heard
}

// close tells the handler that the line has broken, and reports whether anything ever arrived.
func (in *inbox[M]) close() (wasUp bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.handler.Broken()
	return in.received > 0
}
