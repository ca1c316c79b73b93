package session

import (
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/device"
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
	due      bool   // an input has been dealt with since the last frame
	held     bool   // one is being dealt with; its effect waits for its answer
	armed    bool   // as last sent
	claimed  uint32 // what the last frame gave as answered
	lent     *sheet // the gateway has its frame until it asks for the next
}

// sheet is the memory of one frame. Sockets share them, so that a frame allocates little and a quiet socket holds none.
type sheet struct {
	frame     pb.ServerMessage
	focus     pb.Focus
	focusKind pb.ServerMessage_Focus
	viewKind  pb.ServerMessage_View
	canvas    device.Canvas
}

var sheets = sync.Pool{New: func() any { return new(sheet) }}

// hold keeps frames back until finish, and returns the last input answered.
func (c *client) hold() uint32 {
	s := c.session
	s.mu.Lock()
	defer s.mu.Unlock()
	c.out.held = true
	return c.out.answered
}

func (c *client) finish(seq uint32, isRequest bool, refusal *pb.Refusal) {
	s := c.session
	s.mu.Lock()
	out := &c.out
	out.held, out.due, out.answered = false, true, max(out.answered, seq)
	if isRequest || refusal != nil {
		out.answers = append(out.answers, &pb.Answer{Seq: seq, Refusal: s.device.Language(c.source).Refusal(refusal)})
	}
	tooSlow := len(out.answers) > maxAnswers
	s.mu.Unlock()

	if tooSlow {
		c.gone = true
		c.peer.Close(pb.CloseCode_CLOSE_CODE_TOO_SLOW, "answers are not being read")
	}
}

// wake has each client that is behind sent its frames. The caller must not hold mu.
func (s *Session) wake() {
	behind := make([]gateway.Peer, 0, 2)
	s.mu.Lock()
	for _, c := range s.clients {
		if c.behind() {
			behind = append(behind, c.peer)
		}
	}
	s.mu.Unlock()
	for _, peer := range behind {
		peer.Wake()
	}
}

func (c *client) behind() bool {
	return !c.out.held && (c.out.due || c.source.Changed() || c.out.armed != c.source.Armed())
}

// Next returns the next frame for the client, or nil.
func (c *client) Next() *pb.ServerMessage {
	s := c.session
	s.mu.Lock()
	defer s.mu.Unlock()
	out := &c.out
	if out.lent != nil {
		sheets.Put(out.lent)
		out.lent = nil
	}
	if welcome := out.welcome; welcome != nil {
		out.welcome = nil
		return &pb.ServerMessage{Kind: &pb.ServerMessage_Welcome{Welcome: welcome}}
	}
	if !c.behind() {
		return nil
	}
	out.lent = sheets.Get().(*sheet)
	return c.fill(out.lent)
}

func (c *client) fill(sheet *sheet) *pb.ServerMessage {
	out, frame := &c.out, &sheet.frame
	frame.Answered, frame.OkArmed, frame.Kind = out.claimed, out.armed, nil
	if len(out.answers) > answersPerFrame || len(out.answers) > 0 && proto.Size(&pb.ServerMessage{Answers: out.answers}) > maxBesideView {
		// These go first, in frames that claim no more than the last did.
		count := min(len(out.answers), answersPerFrame)
		frame.Answers, out.answers = out.answers[:count], out.answers[count:]
		return frame
	}
	out.claimed, out.armed = out.answered, c.source.Armed()
	frame.Answered, frame.OkArmed, frame.Answers = out.answered, out.armed, out.answers
	out.due, out.answers = false, nil

	switch c.source.TakeChange() {
	case stage.Unchanged:
	case stage.FocusChanged:
		c.session.device.Focus(&sheet.focus)
		sheet.focusKind.Focus, frame.Kind = &sheet.focus, &sheet.focusKind
	case stage.SceneChanged:
		sheet.viewKind.View, frame.Kind = c.view(&sheet.canvas), &sheet.viewKind
	}
	return frame
}

func (c *client) view(canvas *device.Canvas) *pb.View {
	d := c.session.device
	now, ahead := time.Now(), c.applied > c.out.answered
	if c.peer.Binary() && !ahead {
		if view := d.CrowdView(c.source, canvas, now); view != nil {
			return view
		}
	}
	view, scene := d.ViewFor(c.source, canvas, now)
	if ahead {
		view.Bookmark = device.MarkAhead(view.GetBookmark(), c.applied)
	}
	if scene == nil {
		return view
	}
	if in, player := d.Language(c.source), d.Viewer().Player; c.peer.Binary() {
		// Unknown fields are written out as they are, which spares encoding the table again.
		view.ProtoReflect().SetUnknown(scene.EncodedIn(in, player))
	} else {
		view.Table = scene.TableIn(in, player)
	}
	return view
}
