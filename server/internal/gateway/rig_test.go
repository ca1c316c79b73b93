package gateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a gateway, and the host behind it.
type rig struct {
	t        testing.TB
	gateway  *Gateway
	scheme   string
	address  string
	http     *http.Client
	logs     *observer.ObservedLogs
	sessions chan *fakeSession
	// opening, if set, runs in Open and may fail it.
	opening func(context.Context, *fakeSession) error
}

func onLoopback(t testing.TB, options Options) *rig {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return serveOn(t, listener, options)
}

func serveOn(t testing.TB, listener net.Listener, options Options) *rig {
	core, logs := observer.New(zap.WarnLevel)
	options.Log = zap.New(core)
	r := &rig{t: t, scheme: "ws", address: listener.Addr().String(), logs: logs, sessions: make(chan *fakeSession, 16)}
	r.gateway = New(r, options)
	server := &http.Server{Handler: r.gateway}
	go server.Serve(listener) //nolint:errcheck // it ends with the test
	t.Cleanup(func() {
		server.Close()
		if err := r.gateway.Shutdown(context.Background()); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *rig) Open(ctx context.Context, hello *pb.Hello, peer Peer) (Session, error) {
	s := &fakeSession{t: r.t, Peer: peer, hello: hello, seeds: make(chan string, 16), closed: make(chan struct{})}
	s.push(&pb.ServerMessage{Kind: &pb.ServerMessage_Welcome{Welcome: &pb.Welcome{}}})
	if r.opening != nil {
		if err := r.opening(ctx, s); err != nil {
			return nil, err
		}
	}
	r.sessions <- s
	return fakeSessionCalls{s}, nil
}

// fakeSession answers each input, and sends what a test pushes.
type fakeSession struct {
	Peer
	t      testing.TB
	hello  *pb.Hello
	seeds  chan string
	closed chan struct{}

	mu     sync.Mutex
	frames []*pb.ServerMessage
	hooks  map[string]func() // by method
}

func (s *fakeSession) push(frames ...*pb.ServerMessage) {
	s.mu.Lock()
	s.frames = append(s.frames, frames...)
	s.mu.Unlock()
	s.Wake()
}

func (s *fakeSession) hook(method string, run func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks = map[string]func(){method: run}
}

func (s *fakeSession) called(method string) {
	select {
	case <-s.closed:
		s.t.Errorf("%s was called after Close", method)
	default:
	}
	s.mu.Lock()
	run := s.hooks[method]
	s.mu.Unlock()
	if run != nil {
		run()
	}
}

// fakeSessionCalls is the side that the gateway sees.
type fakeSessionCalls struct{ *fakeSession }

func (s fakeSessionCalls) Handle(input *pb.Input) {
	s.called("Handle")
	s.push(&pb.ServerMessage{Answered: input.GetSeq()})
}

func (s fakeSessionCalls) Seed(seed *pb.Seed) {
	s.called("Seed")
	s.seeds <- seed.GetText()
}

func (s fakeSessionCalls) Refuse(input *pb.Input, reason pb.Reason) {
	s.called("Refuse")
	s.push(&pb.ServerMessage{Answers: []*pb.Answer{{Seq: input.GetSeq(), Refusal: &pb.Refusal{Reason: reason}}}})
}

func (s fakeSessionCalls) Next() *pb.ServerMessage {
	s.called("Next")
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.frames) == 0 {
		return nil
	}
	next := s.frames[0]
	s.frames = s.frames[1:]
	return next
}

func (s fakeSessionCalls) Close() {
	defer close(s.closed)
	s.called("Close")
}

// remote is the client's end of a socket.
type remote struct {
	t        testing.TB
	conn     *websocket.Conn
	encoding *encoding
}

func (r *rig) tryDial(protocol string, header http.Header) (*remote, error) {
	options := &websocket.DialOptions{HTTPClient: r.http, HTTPHeader: header}
	if protocol != "" {
		options.Subprotocols = []string{protocol}
	}
	conn, response, err := websocket.Dial(context.Background(), r.scheme+"://"+r.address, options) //nolint:bodyclose // the library closes it
	if err != nil && response != nil {
		return nil, fmt.Errorf("status %d", response.StatusCode)
	} else if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	r.t.Cleanup(func() { _ = conn.CloseNow() })
	return &remote{t: r.t, conn: conn, encoding: encodings[protocol]}, nil
}

func (r *rig) dial(protocol string) *remote {
	r.t.Helper()
	c, err := r.tryDial(protocol, nil)
	if err != nil {
		r.t.Fatal(err)
	}
	return c
}

// join dials, greets, and reads the Welcome and the first heartbeat.
func (r *rig) join(protocol string) (*remote, *fakeSession) {
	r.t.Helper()
	c := r.dial(protocol)
	c.send(hello)
	if first, second := c.read(), c.read(); first.GetWelcome() == nil || second.GetHeartbeat() == nil {
		r.t.Fatalf("the first frames are %v and %v, want a welcome and a heartbeat", first, second)
	}
	return c, <-r.sessions
}

var hello = &pb.ClientMessage{Kind: &pb.ClientMessage_Hello{Hello: &pb.Hello{Token: "secret"}}}

func input(seq uint32) *pb.ClientMessage {
	return &pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: &pb.Input{Seq: seq}}}
}

func echo(beat uint32) *pb.ClientMessage {
	return &pb.ClientMessage{Kind: &pb.ClientMessage_Heartbeat{Heartbeat: &pb.Heartbeat{Echo: beat}}}
}

func seed(text string) *pb.ClientMessage {
	return &pb.ClientMessage{Kind: &pb.ClientMessage_Seed{Seed: &pb.Seed{Text: text}}}
}

func (c *remote) frameType() websocket.MessageType {
	return websocket.MessageType(c.encoding.frameType)
}

func (c *remote) send(message *pb.ClientMessage) {
	c.t.Helper()
	frame, err := c.encoding.appendTo(nil, message)
	if err != nil {
		c.t.Fatal(err)
	}
	c.sendRaw(c.frameType(), string(frame))
}

func (c *remote) sendRaw(frameType websocket.MessageType, frame string) {
	c.t.Helper()
	if err := c.conn.Write(context.Background(), frameType, []byte(frame)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *remote) read() *pb.ServerMessage {
	c.t.Helper()
	frameType, frame, err := c.conn.Read(context.Background())
	message := new(pb.ServerMessage)
	if err != nil || frameType != c.frameType() || c.encoding.decode(frame, message) != nil {
		c.t.Fatalf("read %v %q, %v", frameType, frame, err)
	}
	return message
}

// reply reads the next frame that is not a heartbeat.
func (c *remote) reply() *pb.ServerMessage {
	c.t.Helper()
	for {
		if message := c.read(); message.GetHeartbeat() == nil {
			return message
		}
	}
}

func (c *remote) wantAnswered(seq uint32) {
	c.t.Helper()
	if got := c.reply(); got.GetAnswered() != seq {
		c.t.Fatalf("got %v, want %d answered", got, seq)
	}
}

func (c *remote) wantServed() {
	c.t.Helper()
	c.send(input(99))
	c.wantAnswered(99)
}

func (c *remote) wantRefusal(seq uint32, reason pb.Reason) {
	c.t.Helper()
	got := c.reply().GetAnswers()
	if len(got) != 1 || got[0].GetSeq() != seq || got[0].GetRefusal().GetReason() != reason {
		c.t.Fatalf("got %v, want %d refused as %v", got, seq, reason)
	}
}

// wantClose skips frames up to the close, and returns its reason.
func (c *remote) wantClose(code pb.CloseCode) string {
	c.t.Helper()
	var err error
	for err == nil {
		_, _, err = c.conn.Read(context.Background())
	}
	closed, _ := errors.AsType[websocket.CloseError](err)
	if pb.CloseCode(closed.Code) != code {
		c.t.Fatalf("got %v, want a close with %v", err, code)
	}
	return closed.Reason
}
