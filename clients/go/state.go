package client

import (
	"slices"
	"time"

	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// state is what outlasts a connection.
type state struct {
	token      string
	view       *pb.View    // nil before the first; replaced, never changed
	live       bool        // the present connection has brought a view
	turnedAway *CloseError // why the last round of the URLs was refused, until the next view
	okArmed    bool
	answered   uint32
	held       []pb.Button // as of answered
	blurred    bool        // as of answered
	resent     uint32      // the last input that the latest Hello promised
	foreseen   cursorIn    // the cursor as predicted at that Hello
	pending    []*pending  // the inputs after answered; only appended to, and cut from the front
}

// pending is an input that waits for its answer.
type pending struct {
	seq     uint32 // the input itself gets another if it is tried again
	input   *pb.Input
	frame   []byte
	scene   scene // in which it was made
	refusal *Refusal
	// pressedAt is set for a person's key, which is no use once it is old.
	pressedAt time.Time
}

func (s *state) idle() bool { return len(s.pending) == 0 }

// lastSeq returns the sequence number of the latest input.
func (s *state) lastSeq() uint32 { return s.answered + uint32(len(s.pending)) }

// resendWithin is how late a person's key may still be sent.
const resendWithin = 3 * time.Second

// resume describes the state for a Hello. It gives up every unanswered input if the oldest is a key that is too old.
func (s *state) resume() *pb.Resume {
	if s.view == nil {
		return nil
	}
	resume := &pb.Resume{
		Answered: s.answered,
		// Not 0 even with nothing to send again: a script's armed OK should last.
		ResendThrough: s.lastSeq(),
		Bookmark:      s.view.GetBookmark(),
		Focus:         s.view.GetFocus(),
		Held:          slices.Clone(s.held),
		OkArmed:       s.okArmed,
		Blurred:       s.blurred,
	}
	if s.idle() || s.pending[0].pressedAt.IsZero() || time.Since(s.pending[0].pressedAt) < resendWithin {
		return resume
	}
	for _, late := range s.pending {
		late.refusal = &Refusal{Reason: pb.Reason_REASON_DROPPED, Text: "The connection was lost for too long."}
		s.track(late.input)
	}
	s.answered, s.pending = s.lastSeq(), nil
	resume.ResendThrough, resume.Held, resume.Blurred = 0, slices.Clone(s.held), s.blurred
	return resume
}

// apply takes in any frame but a heartbeat.
func (s *state) apply(message *pb.ServerMessage) {
	for _, answer := range message.GetAnswers() {
		if seq, refusal := answer.GetSeq(), answer.GetRefusal(); refusal != nil && seq > s.answered && seq <= s.lastSeq() {
			s.pending[seq-s.answered-1].refusal = &Refusal{Reason: refusal.GetReason(), Text: refusal.GetText().GetText()}
		}
	}
	switch kind := message.GetKind().(type) {
	case *pb.ServerMessage_Welcome:
		if token := kind.Welcome.GetToken(); token != "" {
			s.token = token
		}
		return // the view that goes with its `answered` has yet to come
	case *pb.ServerMessage_View:
		s.view, s.live, s.turnedAway = kind.View, true, nil
	case *pb.ServerMessage_Focus:
		if s.view != nil {
			s.view = withFocus(s.view, kind.Focus)
		}
	}
	s.okArmed = message.GetOkArmed()
	for !s.idle() && message.GetAnswered() > s.answered {
		if first := s.pending[0]; !first.refusal.passing() {
			s.track(first.input)
		}
		s.answered++
		s.pending = s.pending[1:]
	}
}

// track follows what an answered input did to the held keys and the blur.
func (s *state) track(input *pb.Input) {
	switch kind := input.GetKind().(type) {
	case *pb.Input_Key:
		button, phase := kind.Key.GetButton(), kind.Key.GetPhase()
		s.held = slices.DeleteFunc(s.held, func(held pb.Button) bool { return held == button })
		if phase == pb.KeyPhase_KEY_PHASE_DOWN || phase == pb.KeyPhase_KEY_PHASE_REPEAT {
			s.held = append(s.held, button)
		}
	case *pb.Input_Blurred:
		s.blurred = kind.Blurred
		if s.blurred {
			s.held = nil // an app in the background never hears of the releases
		}
	}
}

// withFocus returns a view that shares all but its focus with the given one.
func withFocus(view *pb.View, focus *pb.Focus) *pb.View {
	merged := new(pb.View)
	view.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		merged.ProtoReflect().Set(field, value)
		return true
	})
	merged.Focus = focus
	return merged
}
