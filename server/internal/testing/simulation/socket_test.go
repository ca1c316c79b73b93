package simulation

import (
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
)

// socket stands in for the gateway and the network between a client and a node.
type socket struct {
	wire   *wire
	up     chan *pb.ClientMessage
	down   chan *pb.ServerMessage // closed at the end
	woken  chan struct{}
	ctx    context.Context
	cancel context.CancelCauseFunc
}

func newSocket(w *wire) *socket {
	s := &socket{wire: w, up: make(chan *pb.ClientMessage, 64), down: make(chan *pb.ServerMessage, 256), woken: make(chan struct{}, 1)}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	return s
}

func (*socket) Address() string    { return "192.0.2.1" }
func (*socket) BaseURL() string    { return "" }
func (*socket) Binary() bool       { return true }
func (*socket) Lag() time.Duration { return 0 }

func (s *socket) Close(code pb.CloseCode, reason string) {
	s.cancel(&gateway.Closing{Code: code, Reason: reason})
}

func (s *socket) Wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

func (s *socket) closeCode() pb.CloseCode {
	if closing, ok := errors.AsType[*gateway.Closing](context.Cause(s.ctx)); ok && !s.wire.cut.Load() {
		return closing.Code
	}
	return pb.CloseCode_CLOSE_CODE_UNSPECIFIED
}

// serve reads until the node closes the socket, or finds that the client has closed up.
func (s *socket) serve(host gateway.Host, hello *pb.Hello) {
	defer close(s.down)
	s.wire.frozen.sitOut()
	greeting, cancel := context.WithTimeout(s.ctx, 15*time.Second)
	defer cancel()
	session, err := host.Open(greeting, hello, s)
	if err != nil {
		s.cancel(err)
		return
	}
	defer session.Close()
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() { s.write(session) })
	for s.ctx.Err() == nil {
		select {
		case <-s.ctx.Done():
		case message := <-s.up:
			time.Sleep(s.wire.delay())
			s.wire.frozen.sitOut()
			switch {
			case message == nil:
				s.cancel(nil)
			case message.GetSeed() != nil:
				session.Seed(message.GetSeed())
			default:
				session.Handle(message.GetInput())
			}
		}
	}
}

func (s *socket) write(session gateway.Session) {
	for open := true; open; {
		s.wire.frozen.sitOut()
		open = s.ctx.Err() == nil
		for next := session.Next(); next != nil && !s.wire.cut.Load(); next = session.Next() {
			received := &pb.ServerMessage{}
			frame, err := proto.Marshal(next)
			if err = errors.Join(err, proto.Unmarshal(frame, received)); err != nil {
				s.wire.world.t.Error(err)
			}
			s.wire.world.witness(received.GetView())
			select {
			case s.down <- received:
			default:
				s.Close(pb.CloseCode_CLOSE_CODE_TOO_SLOW, "")
			}
		}
		select {
		case <-s.woken:
		case <-s.ctx.Done():
		}
	}
}
