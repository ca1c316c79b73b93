package servertest

import (
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
)

// The sizes that the protocol promises.
const (
	maxFrameBytes = 2<<10 - 1
	maxFocusBytes = 32
)

// socket stands in for the gateway, between one TV and its session.
type socket struct {
	tv      *TV
	session gateway.Session
	woken   chan struct{}
	closing chan struct{}
	once    sync.Once
	code    pb.CloseCode // set before closing is closed
	muted   atomic.Bool
}

func newSocket(tv *TV) *socket {
	return &socket{tv: tv, woken: make(chan struct{}, 1), closing: make(chan struct{})}
}

func (s *socket) Address() string    { return "192.0.2.1" }
func (s *socket) BaseURL() string    { return BaseURL }
func (s *socket) Binary() bool       { return true }
func (s *socket) Lag() time.Duration { return 0 }

func (s *socket) Wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

func (s *socket) Close(code pb.CloseCode, _ string) {
	s.once.Do(func() {
		s.code = code
		close(s.closing)
	})
}

// drop ends the connection with no more frames and no close code.
func (s *socket) drop() {
	s.muted.Store(true)
	s.Close(pb.CloseCode_CLOSE_CODE_UNSPECIFIED, "")
}

func (s *socket) closed() bool {
	select {
	case <-s.closing:
		return true
	default:
		return false
	}
}

// serve passes frames to the TV until either side closes.
func (s *socket) serve() {
	defer s.session.Close()
	for open := true; open; {
		select {
		case <-s.woken:
		case <-s.closing:
			open = false
		}
		for message := s.session.Next(); message != nil; message = s.session.Next() {
			s.deliver(message)
		}
	}
}

func (s *socket) deliver(message *pb.ServerMessage) {
	t, received := s.tv.t, &pb.ServerMessage{}
	frame, err := proto.Marshal(message)
	if err == nil {
		err = proto.Unmarshal(frame, received)
	}
	if err != nil {
		t.Errorf("a frame cannot be sent: %v", err)
		return
	}
	if len(frame) > maxFrameBytes || received.GetFocus() != nil && len(received.GetAnswers()) == 0 && len(frame) > maxFocusBytes {
		t.Errorf("a frame has %d bytes: %v", len(frame), received)
	}
	if s.muted.Load() {
		return
	}
	s.tv.receive(frame, received)
	if view := received.GetView(); view.GetWantsSeed() {
		s.session.Seed(&pb.Seed{Commitment: view.GetTable().GetCommitment(), Text: s.tv.Seed})
	}
}
