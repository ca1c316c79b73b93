package conform

import (
	"context"
	"fmt"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// replyTime is for what a client does by itself.
	replyTime      = 10 * time.Second
	heartbeatEvery = 5 * time.Second
)

// take is one playing of a scenario. After its first fault every step does nothing.
type take struct {
	*Stage
	Result
	ctx   context.Context
	title string

	link  *link
	hello *pb.Hello
	view  *pb.View // as the client should have it
	// answered is the last input dealt with. While withholding, keys get no answer.
	answered    uint32
	withholding bool
	quiet       bool // no heartbeats are sent
	beats       uint32
	seeded      *pb.Seed
}

// require records a fault unless ok, and reports whether the take goes on.
func (t *take) require(ok bool, what, mend string) bool {
	if !ok && t.Fault == nil {
		t.Fault = &Finding{what, mend}
	}
	return t.Fault == nil
}

func (t *take) suggest(ok bool, what, mend string) {
	if !ok && t.Fault == nil {
		t.Notes = append(t.Notes, Finding{what, mend})
	}
}

// knock returns the client's next socket, or nil if none comes in time.
func (t *take) knock(within time.Duration) *link {
	select {
	case l := <-t.arrivals:
		return l
	case <-time.After(within):
	case <-t.ctx.Done():
	}
	return nil
}

// arrive waits for a socket and its Hello.
func (t *take) arrive(within time.Duration, what, mend string) bool {
	if t.Fault != nil {
		return false
	}
	t.link = t.knock(within)
	return t.require(t.link != nil, what, mend) && t.greeted()
}

func (t *take) greeted() bool {
	if !t.require(t.link.socket.Subprotocol() != "", "It offered no subprotocol of ours.", `Offer "rollroom.v1", or "rollroom.v1+json".`) {
		return false
	}
	first, _ := t.next(time.After(replyTime), nil)
	t.hello = first.GetHello()
	if t.hello.GetRun() != t.run || t.run == 0 {
		t.run, t.seq = t.hello.GetRun(), 0
	}
	t.answered, t.withholding, t.quiet = t.hello.GetResume().GetAnswered(), false, false
	if t.hello.GetResume().GetResendThrough() > 0 {
		t.seq = t.answered
	}
	return t.require(t.hello != nil, "Its first message was not a Hello.", "Send a Hello as soon as the socket opens. An empty one will do.") &&
		t.require(!strings.Contains(t.link.url, token), "Its token is in the URL, where proxies log it.", "Send the token only in the Hello.")
}

// welcome issues the usual token, unless the client has it.
func (t *take) welcome() {
	if t.hello.GetToken() == token {
		t.welcomeWith("")
	} else {
		t.welcomeWith(token)
	}
}

func (t *take) welcomeWith(issued string) {
	welcome := &pb.Welcome{Token: issued, InputsPerSecond: 100}
	t.send(&pb.ServerMessage{Kind: &pb.ServerMessage_Welcome{Welcome: welcome}})
	t.show("Nothing to do. Please wait.")
}

func (t *take) send(message *pb.ServerMessage) {
	if t.Fault == nil {
		t.link.send(message)
	}
}

// nextView returns the message of a new screen, with a task on it.
func (t *take) nextView(task string) *pb.ServerMessage {
	t.screens++
	game, _ := games.DiceChess("")
	t.view = &pb.View{
		Screen: &pb.Screen{
			Id: 1000 + t.screens, Name: "board", Layout: pb.Layout_LAYOUT_BOARD,
			Title: text.New("conform.title", t.title).Wire(), Body: []*pb.Text{text.New("conform.task", task).Wire()},
		},
		Focus: &pb.Focus{Revision: &pb.Revision{Position: t.screens, Epoch: 0xC0FFEE00}, Cursor: "e2"},
		Table: &pb.Table{
			Game: "conform", Mode: pb.Mode_MODE_HOT_SEAT, Phase: pb.Phase_PHASE_MOVE, Board: game.Board(), Position: game.Notation(),
			Mover: games.White, White: &pb.Player{Name: "White", Connected: true}, Black: &pb.Player{Name: "Black", Connected: true},
			Commitment: strings.Repeat("5e", 32),
		},
		Seats:    games.Sides[:],
		Bookmark: fmt.Append([]byte{0, 0xff}, t.screens),
	}
	return &pb.ServerMessage{Answered: t.answered, Kind: &pb.ServerMessage_View{View: t.view}}
}

func (t *take) show(task string) { t.send(t.nextView(task)) }

// next returns the client's next message, or nil at the deadline or once the socket is not open.
func (t *take) next(deadline, beat <-chan time.Time) (_ *pb.ClientMessage, open bool) {
	for t.Fault == nil {
		select {
		case f, open := <-t.link.heard:
			t.require(f.err == nil, fmt.Sprintf("It sent a frame that cannot be read: %v.", f.err), "Send one ClientMessage a frame, in the subprotocol's encoding.")
			return f.ClientMessage, open
		case <-beat:
			t.beat()
		case <-deadline:
			return nil, true
		case <-t.ctx.Done():
			return nil, true
		}
	}
	return nil, true
}

func (t *take) beat() uint32 {
	t.beats++
	t.send(&pb.ServerMessage{Kind: &pb.ServerMessage_Heartbeat{Heartbeat: &pb.Heartbeat{Echo: t.beats}}})
	return t.beats
}

// serve answers the client as a server would, until a message is wanted. It returns that, or nil.
func (t *take) serve(within time.Duration, wanted func(*pb.ClientMessage) bool) (_ *pb.ClientMessage, open bool) {
	deadline, beat := time.After(within), time.Tick(heartbeatEvery)
	if t.quiet {
		beat = nil
	}
	for {
		message, open := t.next(deadline, beat)
		if message == nil {
			return nil, open
		}
		t.require(message.GetHello() == nil, "It sent a second Hello.", "Greet once on each socket.")
		if seed := message.GetSeed(); seed != nil {
			t.seeded = seed
		}
		if input := message.GetInput(); input != nil {
			t.answer(input)
		}
		if wanted(message) {
			return message, true
		}
	}
}

func (t *take) answer(input *pb.Input) {
	t.require(input.GetSeq() > t.seq, fmt.Sprintf("An input had the number %d, after %d in the same run.", input.GetSeq(), t.seq),
		"Number inputs from 1, and keep counting over a reconnection. To count afresh, choose a new run.")
	if t.seq = input.GetSeq(); t.withholding && input.GetKey() != nil {
		return
	}
	t.answered = t.seq
	reply := &pb.ServerMessage{Answered: t.answered}
	if _, blurs := input.GetKind().(*pb.Input_Blurred); !blurs && input.GetKey() == nil && input.GetPoint() == nil {
		reply.Answers = []*pb.Answer{{Seq: t.seq}}
	}
	t.send(reply)
}

// catchUp returns once the client has read all that was sent, as a heartbeat's echo shows.
func (t *take) catchUp(mendIfClosed string) {
	beat := t.beat()
	echo, open := t.serve(replyTime, func(m *pb.ClientMessage) bool { return m.GetHeartbeat().GetEcho() == beat })
	t.require(open, "It closed the socket.", mendIfClosed)
	t.require(echo != nil, "It did not echo a heartbeat.", "Send each Heartbeat straight back, with the same number.")
}

const stayOpen = "Keep the socket open, and look in the client's own log for a crash."

// ask has the operator do a task, once the client has all that was sent.
func (t *take) ask(task string, keys ...string) {
	if t.catchUp(stayOpen); t.Fault == nil {
		t.operator.Press(task, keys...)
	}
}

// press returns the events of one button, up to its release.
func (t *take) press(button pb.Button) (inputs []*pb.Input) {
	_, open := t.serve(t.patience, func(m *pb.ClientMessage) bool {
		key := m.GetInput().GetKey()
		if key.GetButton() != button {
			return false
		}
		inputs = append(inputs, m.GetInput())
		t.require(key.GetPhase() != 0, "A key had no phase.", "Set Key.phase: PRESS, or else DOWN, REPEAT and UP.")
		return key.GetPhase() == pb.KeyPhase_KEY_PHASE_UP || key.GetPhase() == pb.KeyPhase_KEY_PHASE_PRESS
	})
	t.require(open, "It closed the socket.", stayOpen)
	if !t.require(len(inputs) > 0, fmt.Sprintf("No %v came.", button), "Send each key of the remote as an Input with a Key.") {
		return nil
	}
	first, last := inputs[0].GetKey().GetPhase(), inputs[len(inputs)-1].GetKey().GetPhase()
	t.require(first == pb.KeyPhase_KEY_PHASE_DOWN || first == pb.KeyPhase_KEY_PHASE_PRESS,
		fmt.Sprintf("A key began with %v.", first), "Send DOWN first, or PRESS alone.")
	t.require(last == pb.KeyPhase_KEY_PHASE_UP || len(inputs) == 1 && last == pb.KeyPhase_KEY_PHASE_PRESS,
		"A key went down and never came up. OK and Back act on their release.", "Send UP after DOWN. If the platform reports no release, send only PRESS.")
	t.require(inputs[0].GetScreen() == t.view.GetScreen().GetId(),
		"A key did not name the screen that was showing, so it would be refused as stale.", "Copy Screen.id of the latest view into Input.screen.")
	t.require(proto.Equal(inputs[0].GetRevision(), t.view.GetFocus().GetRevision()),
		"A key did not quote the latest revision.", "Copy Focus.revision into Input.revision. A Focus frame replaces the view's focus.")
	return inputs
}
