package session

import (
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/table"
)

const (
	maxAnswers      = 256 // waiting to be sent, before the client is too slow
	answersPerFrame = 2
	maxBesideView   = 150 // bytes of answers, so that a view's frame stays under 2 KB
)

// outbox is what the client has yet to be told. Views are not queued: the
// device remembers that it has changed, and the newest is drawn when the socket
// can take it.
type outbox struct {
	welcome  *pb.Welcome
	answered uint32
	answers  []*pb.Answer
	due      bool // an input has been dealt with since the last frame
	held     bool // one is being dealt with; its effect waits for its answer
	armed    bool // as last sent

	// Reused, so that a cursor move allocates nothing.
	frame     pb.ServerMessage
	focus     pb.Focus
	focusKind pb.ServerMessage_Focus
}

// hold keeps frames back until finish, and returns the last input answered.
func (s *Session) hold() uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out.held = true
	return s.out.answered
}

func (s *Session) finish(seq uint32, isRequest bool, refusal *pb.Refusal) {
	s.mu.Lock()
	out := &s.out
	out.held, out.due, out.answered = false, true, max(out.answered, seq)
	if isRequest || refusal != nil {
		out.answers = append(out.answers, &pb.Answer{Seq: seq, Refusal: refusal})
	}
	tooSlow := len(out.answers) > maxAnswers
	s.mu.Unlock()

	if tooSlow {
		s.retired = true
		s.peer.Close(pb.CloseCode_CLOSE_CODE_TOO_SLOW, "answers are not being read")
	}
	s.peer.Wake()
}

// Next returns the next frame for the client, or nil.
func (s *Session) Next() *pb.ServerMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	out, frame := &s.out, &s.out.frame
	frame.Answers, frame.Kind = nil, nil
	if out.welcome != nil {
		frame.Kind, out.welcome = &pb.ServerMessage_Welcome{Welcome: out.welcome}, nil
		return frame
	}
	if out.held || !out.due && !s.device.Changed() && out.armed == s.device.Armed() {
		return nil
	}
	if len(out.answers) > answersPerFrame || len(out.answers) > 0 && proto.Size(&pb.ServerMessage{Answers: out.answers}) > maxBesideView {
		// These go first, in frames that claim no more than the last did.
		count := min(len(out.answers), answersPerFrame)
		frame.Answers, out.answers = out.answers[:count], out.answers[count:]
		return frame
	}
	out.armed = s.device.Armed()
	frame.Answered, frame.OkArmed, frame.Answers = out.answered, out.armed, out.answers
	out.due, out.answers = false, nil

	switch s.device.TakeChange() {
	case table.Unchanged:
	case table.FocusChanged:
		s.device.Focus(&out.focus)
		out.focusKind.Focus = &out.focus
		frame.Kind = &out.focusKind
	case table.SceneChanged:
		frame.Kind = &pb.ServerMessage_View{View: s.view()}
	}
	return frame
}

func (s *Session) view() *pb.View {
	view, scene := s.device.View(time.Now())
	switch {
	case scene == nil:
	case s.peer.Binary():
		// Unknown fields are written out as they are, which spares encoding the table again.
		view.ProtoReflect().SetUnknown(scene.Encoded)
	default:
		view.Table = scene.Table
	}
	return view
}
