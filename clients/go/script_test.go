package client_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// script is a server whose every frame a test writes, in protobuf's text format.
// It runs on a fake clock and on pipes, so no host is ever looked up.
type script struct {
	t     *testing.T
	links chan *link

	mu    sync.Mutex
	down  map[string]bool // hosts that refuse connections
	tried []string
}

func scripted(t *testing.T, test func(*testing.T, *script)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, &script{t: t, links: make(chan *link, 64)})
	})
}

func (s *script) takeDown(hosts ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.down = map[string]bool{}
	for _, host := range hosts {
		s.down[host] = true
	}
}

func (s *script) options(hosts ...string) client.Options {
	options := client.Options{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: s.dial}}}
	for _, host := range hosts {
		options.URLs = append(options.URLs, "ws://"+host+"/ws")
	}
	return options
}

func (s *script) dial(_ context.Context, _, address string) (net.Conn, error) {
	host := strings.TrimSuffix(address, ":80")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tried = append(s.tried, host)
	if s.down[host] {
		return nil, errors.New("connection refused")
	}
	near, far := net.Pipe()
	go http.Serve(&oneConnection{far}, s) //nolint:errcheck // it ends after one
	return near, nil
}

type oneConnection struct{ conn net.Conn }

func (l *oneConnection) Accept() (conn net.Conn, err error) {
	if conn, l.conn = l.conn, nil; conn == nil {
		err = io.EOF
	}
	return conn, err
}
func (*oneConnection) Close() error   { return nil }
func (*oneConnection) Addr() net.Addr { return &net.UnixAddr{} }

// link is the server's end of one socket.
type link struct {
	t        *testing.T
	host     string
	conn     *websocket.Conn
	received chan *pb.ClientMessage
	ended    error // set once received is closed
}

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"rollroom.v1", "rollroom.v1+json"}})
	if err != nil {
		s.t.Error(err)
		return
	}
	defer func() { _ = conn.CloseNow() }()
	l := &link{t: s.t, host: r.Host, conn: conn, received: make(chan *pb.ClientMessage, 64)}
	defer close(l.received)
	s.links <- l
	decoders := map[websocket.MessageType]func([]byte, proto.Message) error{
		websocket.MessageBinary: proto.Unmarshal,
		websocket.MessageText:   protojson.Unmarshal,
	}
	for {
		frameType, frame, err := conn.Read(context.Background())
		if l.ended = err; err != nil {
			return
		}
		message := new(pb.ClientMessage)
		if err := decoders[frameType](frame, message); err != nil || (frameType == websocket.MessageText) != l.json() {
			s.t.Errorf("cannot read the %v %q: %v", frameType, frame, err)
		}
		l.received <- message
	}
}

func (l *link) json() bool { return strings.HasSuffix(l.conn.Subprotocol(), "+json") }

func (l *link) say(texts ...string) {
	l.t.Helper()
	for _, text := range texts {
		marshal := proto.Marshal
		if l.json() {
			marshal = protojson.Marshal
		}
		frame, _ := marshal(parse(l.t, text, new(pb.ServerMessage)))
		l.sayRaw(string(frame))
	}
}

func (l *link) sayRaw(frame string) {
	l.t.Helper()
	frameType := websocket.MessageBinary
	if l.json() {
		frameType = websocket.MessageText
	}
	if err := l.conn.Write(context.Background(), frameType, []byte(frame)); err != nil {
		l.t.Fatal(err)
	}
	synctest.Wait()
}

func (l *link) expect(text string) {
	l.t.Helper()
	wantMessage(l.t, <-l.received, text)
}

func (l *link) expectNothing() {
	l.t.Helper()
	if synctest.Wait(); len(l.received) > 0 {
		l.t.Fatalf("got %v, want nothing", <-l.received)
	}
}

func (l *link) drop() { _ = l.conn.CloseNow() }

func (l *link) close(code pb.CloseCode) { _ = l.conn.Close(websocket.StatusCode(code), "because") }

// accept takes the next socket and its Hello.
func (s *script) accept() (*link, *pb.Hello) {
	l := <-s.links
	return l, (<-l.received).GetHello()
}

const firstView = `view { screen {id: 7} focus {revision {position: 1} cursor: "e2"} bookmark: "mark" }`

// stamp is what an input made at firstView quotes.
const stamp = ` screen: 7 revision {position: 1} `

// connect dials, and plays the server's part up to the first view.
func (s *script) connect(options client.Options, welcome string) (*client.Client, *link, *pb.Hello) {
	s.t.Helper()
	var c *client.Client
	dialled := start(func() (err error) {
		c, err = client.Dial(context.Background(), options)
		return err
	})
	l, hello := s.accept()
	l.say("welcome {" + welcome + "}")
	wantWaiting(s.t, dialled)
	l.say(firstView)
	wantDone(s.t, dialled)
	s.t.Cleanup(c.Close)
	return c, l, hello
}

// start runs a call beside the script, up to where it waits.
func start(call func() error) chan error {
	result := make(chan error, 1)
	go func() { result <- call() }()
	synctest.Wait()
	return result
}

func press(c *client.Client) chan error {
	return start(func() error { return c.Press(context.Background(), pb.Button_BUTTON_OK) })
}

const pressOK = `key {button: BUTTON_OK phase: KEY_PHASE_PRESS}`

func parse[M proto.Message](t *testing.T, text string, into M) M {
	t.Helper()
	if err := prototext.Unmarshal([]byte(text), into); err != nil {
		t.Fatal(err)
	}
	return into
}

func wantMessage(t *testing.T, got proto.Message, want string) {
	t.Helper()
	if !proto.Equal(got, parse(t, want, got.ProtoReflect().Type().New().Interface())) {
		t.Fatalf("got {%v}, want {%s}", got, want)
	}
}

func wantDone(t *testing.T, result chan error) {
	t.Helper()
	if err := <-result; err != nil {
		t.Fatal(err)
	}
}

func wantWaiting(t *testing.T, result chan error) {
	t.Helper()
	if synctest.Wait(); len(result) > 0 {
		t.Fatalf("the call returned early, with %v", <-result)
	}
}

func wantRefusal(t *testing.T, err error, reason pb.Reason) {
	t.Helper()
	if refusal, ok := errors.AsType[*client.Refusal](err); !ok || refusal.Reason != reason {
		t.Fatalf("got %v, want a refusal as %v", err, reason)
	}
}

func wantElapsed(t *testing.T, since time.Time, least, most time.Duration) {
	t.Helper()
	if got := time.Since(since); got < least || got > most {
		t.Errorf("it took %v, want %v to %v", got, least, most)
	}
}
