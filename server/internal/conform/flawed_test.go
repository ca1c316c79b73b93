package conform

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// flaw is one mistake that a client's author might make.
type flaw string

const (
	noSubprotocol    flaw = "no subprotocol"
	noHello          flaw = "no hello"
	binaryFrames     flaw = "binary frames"
	noEcho           flaw = "no echo"
	waitsForEver     flaw = "waits for ever"
	impatient        flaw = "impatient"
	forgetsToken     flaw = "forgets its token"
	tokenInURL       flaw = "token in the URL"
	noScreen         flaw = "no screen"
	ignoresFocus     flaw = "ignores focus frames"
	neverReleases    flaw = "never releases"
	strict           flaw = "strict"
	countsAgain      flaw = "counts again"
	noBookmark       flaw = "no bookmark"
	breaksItsPromise flaw = "breaks its promise"
	noHeld           flaw = "no held keys"
	hammers          flaw = "hammers"
	neverReconnects  flaw = "never reconnects"
	alwaysReconnects flaw = "always reconnects"
)

// model is a small JSON client, right in all but its flaw.
type model struct {
	flaw flaw

	mu            sync.Mutex
	socket        *websocket.Conn
	token         string
	view          *pb.View
	held          []pb.Button
	seq, answered uint32
}

// when returns wrong for the model with that flaw.
func when[T any](m *model, f flaw, wrong, right T) T {
	if m.flaw == f {
		return wrong
	}
	return right
}

func flawed(f flaw) subject {
	return func(ctx context.Context, web *http.Client, keys <-chan string) {
		m := &model{flaw: f}
		go eachKey(ctx, keys, func(key *pb.Key) { m.press(ctx, key) })
		for ctx.Err() == nil {
			code := websocket.CloseStatus(m.connect(ctx, web))
			if f == neverReconnects || code >= 4000 && code <= 4099 && f != alwaysReconnects {
				return
			}
			time.Sleep(when(m, hammers, time.Millisecond, 300*time.Millisecond))
		}
	}
}

func (m *model) send(ctx context.Context, socket *websocket.Conn, message *pb.ClientMessage) {
	frame, _ := protojson.Marshal(message)
	_ = socket.Write(ctx, when(m, binaryFrames, websocket.MessageBinary, websocket.MessageText), frame)
}

func (m *model) press(ctx context.Context, key *pb.Key) {
	if m.flaw == neverReleases && key.GetPhase() == pb.KeyPhase_KEY_PHASE_UP {
		return
	}
	m.mu.Lock()
	m.seq++
	if m.held = nil; key.GetPhase() == pb.KeyPhase_KEY_PHASE_DOWN && m.flaw != noHeld {
		m.held = []pb.Button{key.GetButton()}
	}
	socket, input := m.socket, &pb.Input{
		Seq: m.seq, Screen: when(m, noScreen, 0, m.view.GetScreen().GetId()), Revision: m.view.GetFocus().GetRevision(), Kind: &pb.Input_Key{Key: key},
	}
	m.mu.Unlock()
	m.send(ctx, socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: input}})
}

func (m *model) connect(ctx context.Context, web *http.Client) error {
	options := &websocket.DialOptions{HTTPClient: web, Subprotocols: when(m, noSubprotocol, nil, []string{jsonProtocol})}
	socket, _, err := websocket.Dial(ctx, "ws://stage/ws?"+when(m, tokenInURL, m.token, ""), options) //nolint:bodyclose // the library closes it
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	if hello := m.hello(socket); m.flaw != noHello {
		m.send(ctx, socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Hello{Hello: hello}})
	}
	for {
		listening, cancel := context.WithTimeout(ctx, when(m, waitsForEver, time.Hour, when(m, impatient, 6*time.Second, silenceTime)))
		_, frame, err := socket.Read(listening)
		cancel()
		if err != nil {
			return err
		}
		message := &pb.ServerMessage{}
		if err := (protojson.UnmarshalOptions{DiscardUnknown: m.flaw != strict}).Unmarshal(frame, message); err != nil {
			return err
		}
		if beat := message.GetHeartbeat(); beat != nil && m.flaw != noEcho {
			m.send(ctx, socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Heartbeat{Heartbeat: beat}})
		}
		m.take(message)
	}
}

func (m *model) hello(socket *websocket.Conn) *pb.Hello {
	m.mu.Lock()
	defer m.mu.Unlock()
	hello := &pb.Hello{Token: when(m, forgetsToken, "", m.token), Run: 7}
	if m.view != nil {
		hello.Resume = &pb.Resume{
			Answered: m.answered, Focus: m.view.GetFocus(), Held: m.held,
			Bookmark: when(m, noBookmark, nil, m.view.GetBookmark()), ResendThrough: when(m, breaksItsPromise, m.seq, 0),
		}
	}
	m.socket, m.seq = socket, when(m, countsAgain, 0, m.seq)
	return hello
}

func (m *model) take(message *pb.ServerMessage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answered = max(m.answered, message.GetAnswered())
	switch {
	case message.GetWelcome().GetToken() != "":
		m.token = message.GetWelcome().GetToken()
	case message.GetView() != nil:
		m.view = message.GetView()
	case message.GetFocus() != nil && m.flaw != ignoresFocus:
		m.view.Focus = message.GetFocus()
	}
}
