package conform

import (
	"bytes"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// tooLate is a little over the 3 s after which a person's key is not sent again.
const tooLate = 3200 * time.Millisecond

// drop breaks the network, and reports whether the client came back.
func (t *take) drop() bool {
	t.link.cut()
	return t.returns("It did not reconnect after the network broke.")
}

// unansweredKey returns the inputs of a press that gets no answer.
func (t *take) unansweredKey() []*pb.Input {
	t.show("Press Up.")
	t.ask("Press Up.", "up")
	t.withholding = true
	return t.press(pb.Button_BUTTON_UP)
}

func droppedConnection(t *take) {
	t.show("Press OK.")
	t.ask("Press OK.", "ok")
	t.press(pb.Button_BUTTON_OK) // so that there is an answer to remember
	lost := t.unansweredKey()
	answered, run, view := t.answered, t.run, t.view
	if !t.drop() {
		return
	}
	resume := t.hello.GetResume()
	t.suggest(resume != nil, "It did not resume, so a short break loses its menus and its last keys.", "Name the run in the Hello, and fill in Hello.resume.")
	if resume != nil {
		t.require(run != 0 && t.run == run, "It resumed under another run, or none.", "Keep one non-zero Hello.run for as long as the client runs.")
		t.require(resume.GetAnswered() == answered, "Resume.answered is not the last that it was told.",
			"Keep ServerMessage.answered from views, focus frames and bare answers, and not from heartbeats.")
		t.require(bytes.Equal(resume.GetBookmark(), view.GetBookmark()) && proto.Equal(resume.GetFocus(), view.GetFocus()),
			"Its Resume does not hold the last bookmark and focus.", "Send both back unchanged.")
	}
	t.welcome()
	for _, input := range lost {
		if input.GetSeq() <= resume.GetResendThrough() {
			again, _ := t.serve(replyTime, func(m *pb.ClientMessage) bool { return m.GetInput() != nil })
			t.require(proto.Equal(again.GetInput(), input), "It did not send again what resend_through promised.",
				"Send each unanswered input again, unchanged and in order, or set resend_through to 0.")
		}
	}
	t.show("Press Down.")
	t.ask("Press Down.", "down")
	t.press(pb.Button_BUTTON_DOWN)
}

func droppedWhileHeld(t *take) {
	t.show("Keep Left held.")
	t.ask("Keep Left held.", "+left")
	first, _ := t.serve(t.patience, func(m *pb.ClientMessage) bool { return m.GetInput().GetKey().GetButton() == pb.Button_BUTTON_LEFT })
	t.require(first != nil, "No BUTTON_LEFT came.", "Send each key of the remote as an Input with a Key.")
	if t.catchUp(stayOpen); !t.drop() {
		return
	}
	resume, wentDown := t.hello.GetResume(), first.GetInput().GetKey().GetPhase() == pb.KeyPhase_KEY_PHASE_DOWN
	t.require(resume == nil || !wentDown || slices.Contains(resume.GetHeld(), pb.Button_BUTTON_LEFT),
		"Its Resume did not list a key that is still down.", "Track DOWN and UP, and fill in Resume.held.")
	t.welcome()
	t.show("Release Left.")
	if t.ask("Release Left.", "-left"); wentDown {
		up, _ := t.serve(t.patience, func(m *pb.ClientMessage) bool { return m.GetInput().GetKey().GetPhase() == pb.KeyPhase_KEY_PHASE_UP })
		t.require(up != nil || resume == nil, "A key that it resumed as held never came up.", "Send UP on the new socket for a key that went down on the old one.")
	}
}

func droppedForLong(t *take) {
	t.unansweredKey()
	t.serve(tooLate, func(*pb.ClientMessage) bool { return false })
	if t.drop() {
		resume := t.hello.GetResume()
		t.suggest(resume.GetResendThrough() <= resume.GetAnswered(),
			"It would send a key again after 3 s, which is right only for a script.", "For a person's keys, set resend_through to 0 by then.")
	}
}
