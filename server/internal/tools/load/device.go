package load

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// setUpPatience is for a greeting or a request.
const setUpPatience = 30 * time.Second

// ErrRefused says that a server was too full or too busy for a new game.
var ErrRefused = errors.New("the server takes no new game")

// The ways to send a press.
var (
	downAndUp = []pb.KeyPhase{pb.KeyPhase_KEY_PHASE_DOWN, pb.KeyPhase_KEY_PHASE_UP}
	tap       = []pb.KeyPhase{pb.KeyPhase_KEY_PHASE_PRESS}
)

// device is a TV. It reads little of a view until someone asks for it, which
// nobody does for a spectator.
type device struct {
	*Socket
	sent uint32
	// moved, if set, is told the position that the log has grown from.
	moved func(from uint32)
	// shown, if set, is given every view as it comes, under the socket's lock.
	shown func(*pb.View)

	// Guarded by the socket's lock.
	token      string
	player     string
	answered   uint32
	answeredAt time.Time
	refusal    *pb.Refusal // of the last input answered
	encoded    []byte      // the latest view
	decoded    *pb.View    // nil until it is asked for
	focus      *pb.Focus
}

// connect greets a server, resuming if the device has been connected before.
func (d *device) connect(ctx context.Context, url string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, setUpPatience)
	defer cancel()
	d.Close()
	hello := &pb.Hello{Token: d.token, Run: 1, Client: "rollroom load"}
	if d.encoded != nil {
		view := d.view()
		hello.Resume = &pb.Resume{Answered: d.sent, Bookmark: view.GetBookmark(), Focus: view.GetFocus()}
	}
	d.encoded = nil
	if d.Socket, err = Dial(ctx, url, d.receive); err != nil {
		return err
	}
	send(d.Socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Hello{Hello: hello}})
	return d.Await(ctx, func() bool { return d.encoded != nil })
}

func send(s *Socket, message *pb.ClientMessage) {
	frame, _ := proto.Marshal(message) // it holds no text that could be invalid
	s.Send(frame)
}

// The numbers of ServerMessage.view and View.focus.
const (
	viewField  = 5
	focusField = 2
)

func (d *device) receive(s *Socket, frame []byte) {
	message := &pb.ServerMessage{}
	rest, view := cutField(frame, viewField)
	if proto.Unmarshal(rest, message) != nil {
		return
	}
	focus := message.GetFocus()
	if view != nil {
		d.encoded, d.decoded, focus = append(d.encoded[:0], view...), nil, &pb.Focus{}
		_, encodedFocus := cutField(view, focusField)
		_ = proto.Unmarshal(encodedFocus, focus)
		if d.shown != nil {
			d.shown(d.decode())
		}
	}
	if focus != nil {
		if from := d.focus.GetRevision().GetPosition(); d.moved != nil && focus.GetRevision().GetPosition() > from {
			d.moved(from)
		}
		d.focus = focus
	}
	if player := message.GetWelcome().GetPlayer(); player != "" {
		d.player = player
	}
	if token := message.GetWelcome().GetToken(); token != "" {
		d.token = token
	}
	if beat := message.GetHeartbeat(); beat != nil {
		send(s, &pb.ClientMessage{Kind: &pb.ClientMessage_Heartbeat{Heartbeat: beat}})
	}
	for _, answer := range message.GetAnswers() {
		d.refusal = answer.GetRefusal()
	}
	if message.GetAnswered() > d.answered {
		d.answered, d.answeredAt = message.GetAnswered(), time.Now()
	}
}

// cutField returns what comes before a nested message, and that message.
func cutField(encoded []byte, wanted protowire.Number) (before, nested []byte) {
	for at := 0; at < len(encoded); {
		number, _, length := protowire.ConsumeField(encoded[at:])
		if length < 0 {
			break
		}
		if number == wanted {
			nested, _ = protowire.ConsumeBytes(encoded[at+protowire.SizeTag(number):])
			return encoded[:at], nested
		}
		at += length
	}
	return encoded, nil
}

// view returns the latest view, with the latest focus.
func (d *device) view() *pb.View {
	d.Lock()
	defer d.Unlock()
	d.decode().Focus = d.focus
	return d.decoded
}

// decode needs the socket's lock.
func (d *device) decode() *pb.View {
	if d.decoded == nil {
		d.decoded = &pb.View{}
		_ = proto.Unmarshal(d.encoded, d.decoded)
	}
	return d.decoded
}

// press sends a key, in those phases, for a view. It reports when the answer came, and whether the key stored something.
func (d *device) press(ctx context.Context, view *pb.View, button pb.Button, phases []pb.KeyPhase) (answered time.Time, stored bool, err error) {
	revision := view.GetFocus().GetRevision()
	var inputs []*pb.Input
	for _, phase := range phases {
		key := &pb.Input_Key{Key: &pb.Key{Button: button, Phase: phase}}
		inputs = append(inputs, &pb.Input{Screen: view.GetScreen().GetId(), Revision: revision, Kind: key})
	}
	answered, refusal, err := d.exchange(ctx, inputs...)
	if reason := refusal.GetReason(); reason == pb.Reason_REASON_PAUSED || reason == pb.Reason_REASON_TOO_FAST {
		err = errors.New(refusal.GetText().GetText())
	}
	return answered, err == nil && button == pb.Button_BUTTON_OK && d.view().GetFocus().GetRevision().GetPosition() > revision.GetPosition(), err
}

// exchange sends inputs and waits for the answer to the last.
func (d *device) exchange(ctx context.Context, inputs ...*pb.Input) (answered time.Time, refusal *pb.Refusal, err error) {
	d.Lock()
	d.refusal = nil
	d.Unlock()
	for _, input := range inputs {
		d.sent++
		input.Seq = d.sent
		send(d.Socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: input}})
	}
	err = d.Await(ctx, func() bool {
		answered, refusal = d.answeredAt, d.refusal
		return d.answered >= d.sent
	})
	return answered, refusal, err
}

func (d *device) request(ctx context.Context, input *pb.Input) error {
	ctx, cancel := context.WithTimeout(ctx, setUpPatience)
	defer cancel()
	_, refusal, err := d.exchange(ctx, input)
	if refusal.GetReason() == pb.Reason_REASON_SERVER_FULL {
		return fmt.Errorf("%w: %s", ErrRefused, refusal.GetText().GetText())
	}
	if refusal != nil {
		return fmt.Errorf("the server refused: %s", refusal.GetText().GetText())
	}
	return err
}

func (d *device) seed() {
	seed := &pb.Seed{Commitment: d.view().GetTable().GetCommitment(), Text: rand.Text()}
	send(d.Socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Seed{Seed: seed}})
}
