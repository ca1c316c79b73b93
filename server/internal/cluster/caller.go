package cluster

import (
	"context"
	"sync"
	"sync/atomic"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/room"
)

// caller is the end of a line that makes requests.
type caller struct {
	line    *peer.Line[*message]
	broken  chan struct{}
	forget  func()
	numbers atomic.Uint64 // for calls, links and mirrors

	replies registry[chan *message] // by call
	phones  registry[*tunnel]       // by link
	mirrors registry[*mirror]

	mu     sync.Mutex
	byRoom map[string]*mirror // those that new viewers may join
}

func newCaller(forget func()) *caller {
	return &caller{broken: make(chan struct{}), forget: forget, byRoom: map[string]*mirror{}}
}

// ask sends a request and waits for its reply. Any error is room.ErrInDoubt.
func (c *caller) ask(ctx context.Context, request *message) (*message, error) {
	call, replied := c.numbers.Add(1), make(chan *message, 1)
	c.replies.put(call, replied)
	defer c.replies.take(call)
	request.Call = call
	c.line.Send(request)
	select {
	case answer := <-replied:
		if !answer.Gone {
			return answer, nil
		}
	case <-c.broken:
	case <-ctx.Done():
	}
	return nil, room.ErrInDoubt
}

// Receive implements peer.Handler.
func (c *caller) Receive(m *message) {
	switch m.Verb {
	case reply:
		if replied, ok := c.replies.take(m.Call); ok {
			replied <- m
		}
	case showRoom:
		if mirror, ok := c.mirrors.get(m.Mirror); ok {
			mirror.show(m)
		}
	case evictMirror:
		if mirror, ok := c.mirrors.get(m.Mirror); ok {
			mirror.evict()
		}
	case phoneFrame:
		if phone, ok := c.phones.get(m.Link); ok {
			phone.queue(m.Frame)
		}
	case closePhone:
		if phone, ok := c.phones.take(m.Link); ok {
			phone.peer.Close(m.Code, m.Text)
		}
	default:
	}
}

// Broken implements peer.Handler.
func (c *caller) Broken() {
	c.forget()
	close(c.broken)
	for _, mirror := range c.mirrors.close() {
		mirror.evict()
	}
	for _, phone := range c.phones.close() {
		phone.peer.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "the TV's node is out of reach")
	}
}
