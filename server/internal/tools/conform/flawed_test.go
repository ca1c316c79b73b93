package conform

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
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
	greetsTwice      flaw = "greets twice"
	noSeed           flaw = "no seed"
	noCommitment     flaw = "no commitment"
	longSeed         flaw = "long seed"
	noToken          flaw = "no token"
	blanksToken      flaw = "stores the empty token of a Welcome"
	keepsFirstToken  flaw = "keeps its first token"
	tokenInMemory    flaw = "token only in memory"
	noPhase          flaw = "no phase"
	noDown           flaw = "no key down"
	noRepeats        flaw = "no repeats"
	skipsUnknown     flaw = "skips a frame with an unknown field"
	noResume         flaw = "no resume"
	changesRun       flaw = "a run for each socket"
	answeredByBeats  flaw = "takes answered from heartbeats"
	losesRelease     flaw = "releases only on the first socket"
	resendsLate      flaw = "resends however late"
	triesOnce        flaw = "tries once"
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
	// misreads is followed by a closing's name, and does the opposite of what its code asks.
	misreads flaw = "misreads "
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
	sockets       uint32
	failures      int // sockets since the last view
}

// when returns wrong for the model with that flaw.
func when[T any](m *model, f flaw, wrong, right T) T {
	if m.flaw == f {
		return wrong
	}
	return right
}

func flawed(f flaw) subject {
	var saved string
	return func(ctx context.Context, web *http.Client, keys <-chan string) {
		m := &model{flaw: f, token: saved}
		defer func() { saved = when(m, tokenInMemory, "", m.token) }()
		go eachKey(ctx, keys, func(key *pb.Key) { m.press(ctx, key) })
		for ctx.Err() == nil {
			code := websocket.CloseStatus(m.connect(ctx, web))
			final := code >= 4000 && code <= 4099
			if f == misreads+flaw(fmt.Sprintf("close-%d", code)) {
				final = !final
			}
			if m.failures++; final || f == neverReconnects || f == triesOnce && m.failures > 1 {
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
	m.mu.Lock()
	if m.omits(key.GetPhase()) {
		m.mu.Unlock()
		return
	}
	key.Phase = when(m, noPhase, 0, key.GetPhase())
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

func (m *model) omits(phase pb.KeyPhase) bool {
	switch phase {
	case pb.KeyPhase_KEY_PHASE_DOWN:
		return m.flaw == noDown
	case pb.KeyPhase_KEY_PHASE_REPEAT:
		return m.flaw == noRepeats
	case pb.KeyPhase_KEY_PHASE_UP:
		return m.flaw == neverReleases || m.flaw == losesRelease && m.sockets > 1
	default:
		return false
	}
}

func (m *model) connect(ctx context.Context, web *http.Client) error {
	options := &websocket.DialOptions{HTTPClient: web, Subprotocols: when(m, noSubprotocol, nil, []string{jsonProtocol})}
	socket, _, err := websocket.Dial(ctx, "ws://stage/ws?"+when(m, tokenInURL, m.token, ""), options) //nolint:bodyclose // the library closes it
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	hello := m.hello(socket)
	for range when(m, noHello, 0, when(m, greetsTwice, 2, 1)) {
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
		if m.flaw == skipsUnknown && protojson.Unmarshal(frame, message) != nil {
			continue
		}
		if err := (protojson.UnmarshalOptions{DiscardUnknown: m.flaw != strict}).Unmarshal(frame, message); err != nil {
			return err
		}
		if beat := message.GetHeartbeat(); beat != nil && m.flaw != noEcho {
			m.send(ctx, socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Heartbeat{Heartbeat: beat}})
		}
		if view := message.GetView(); view.GetWantsSeed() && m.flaw != noSeed {
			seed := &pb.Seed{Commitment: when(m, noCommitment, "", view.GetTable().GetCommitment()), Text: strings.Repeat("x", when(m, longSeed, 65, 64))}
			m.send(ctx, socket, &pb.ClientMessage{Kind: &pb.ClientMessage_Seed{Seed: seed}})
		}
		m.take(message)
	}
}

func (m *model) hello(socket *websocket.Conn) *pb.Hello {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sockets++
	hello := &pb.Hello{Token: when(m, noToken, "", m.token), Run: when(m, changesRun, m.sockets, 7)}
	if m.view != nil && m.flaw != noResume {
		hello.Resume = &pb.Resume{
			Answered: m.answered, Focus: m.view.GetFocus(), Held: m.held,
			Bookmark: when(m, noBookmark, nil, m.view.GetBookmark()), ResendThrough: when(m, breaksItsPromise, m.seq, when(m, resendsLate, m.seq, 0)),
		}
	}
	m.socket, m.seq = socket, when(m, countsAgain, 0, m.seq)
	return hello
}

func (m *model) take(message *pb.ServerMessage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.answered = max(when(m, answeredByBeats, 0, m.answered), message.GetAnswered())
	switch issued := message.GetWelcome().GetToken(); {
	case message.GetWelcome() != nil:
		m.token = when(m, blanksToken, issued, when(m, keepsFirstToken, cmp.Or(m.token, issued), cmp.Or(issued, m.token)))
	case message.GetView() != nil:
		m.view, m.failures = message.GetView(), 0
	case message.GetFocus() != nil && m.flaw != ignoresFocus:
		m.view.Focus = message.GetFocus()
	}
}
