package cluster

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// caller is the end of a line that makes requests.
type caller struct {
	line    *peer.Line[*wire.Message]
	broken  chan struct{}
	forget  func()
	numbers atomic.Uint64 // for calls, links and mirrors
	usedAt  time.Time     // guarded by the cluster's mu

	replies registry[chan *wire.Reply] // by call
	phones  registry[*tunnel]          // by link
	watches registry[remoteWatch]      // by link
	mirrors registry[*mirror]

	mu     sync.Mutex
	byRoom map[string]*mirror // those that new viewers may join
}

func newCaller(forget func()) *caller {
	return &caller{broken: make(chan struct{}), forget: forget, byRoom: map[string]*mirror{}}
}

// ask sends a request and waits for its reply. Any error is a room.ErrInDoubt.
func (c *caller) ask(ctx context.Context, request *wire.Message) (*wire.Reply, error) {
	call, replied := c.numbers.Add(1), make(chan *wire.Reply, 1)
	c.replies.put(call, replied)
	defer c.replies.take(call)
	request.Call = call
	c.line.Send(request)
	select {
	case answer := <-replied:
		if moved := answer.GetMoved(); moved != nil {
			return nil, room.MovedError{Move: unpackMove(moved)}
		} else if !answer.GetGone() {
			return answer, nil
		}
	case <-c.broken:
	case <-ctx.Done():
	}
	return nil, room.ErrInDoubt
}

// failure returns the error that a reply reports, if any.
func failure(answer *wire.Reply) error {
	switch {
	case answer.GetCause() != "":
		return fmt.Errorf("on another node: %s", answer.GetCause())
	case answer.GetRefusal() != nil:
		return text.Refusal{Refusal: answer.GetRefusal()}
	default:
		return nil
	}
}

// Receive implements peer.Handler.
func (c *caller) Receive(m *wire.Message) {
	switch kind := m.GetKind().(type) {
	case *wire.Message_Reply:
		if replied, ok := c.replies.take(m.GetCall()); ok {
			replied <- kind.Reply
		}
	case *wire.Message_Show:
		if mirror, ok := c.mirrors.get(kind.Show.GetMirror()); ok {
			mirror.show(kind.Show)
		}
	case *wire.Message_Evict:
		if mirror, ok := c.mirrors.get(kind.Evict.GetMirror()); ok {
			mirror.evict(kind.Evict.GetMoved())
		}
	case *wire.Message_PlayerStatus:
		if watch, ok := c.watches.get(m.GetLink()); ok {
			watch.hear(kind.PlayerStatus)
		}
	case *wire.Message_PhoneFrame:
		if phone, ok := c.phones.get(m.GetLink()); ok {
			phone.queue(kind.PhoneFrame.GetFrame())
		}
	case *wire.Message_ClosePhone:
		if phone, ok := c.phones.take(m.GetLink()); ok {
			phone.peer.Close(kind.ClosePhone.GetCode(), kind.ClosePhone.GetReason())
		}
	}
}

// Broken implements peer.Handler.
func (c *caller) Broken() {
	for _, watch := range c.watches.close() { // before a new line can bring news of the node
		watch.tally.Lose(watch.node)
	}
	c.forget()
	close(c.broken)
	for _, mirror := range c.mirrors.close() {
		mirror.evict(nil)
	}
	for _, phone := range c.phones.close() {
		phone.peer.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "the TV's node is out of reach")
	}
}
