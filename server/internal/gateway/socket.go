package gateway

import (
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// socket joins a connection to its session, and is that session's Peer. Its reading
// goroutine opens it and takes it down. Any other goroutine only asks for that, by conn.end.
type socket struct {
	gateway *Gateway
	share   *share // its address's, once it is admitted
	baseURL string
	meter   *meter
	conn    connection
	out     writer
}

func (g *Gateway) newSocket(r *http.Request) *socket {
	s := &socket{gateway: g, baseURL: g.options.baseURL(r), meter: newMeter(g.options.InputsPerSecond)}
	s.conn.options, s.conn.address, s.out.conn = &g.options, g.options.address(r), &s.conn
	return s
}

func (s *socket) Wake()              { s.out.wake() }
func (s *socket) Lag() time.Duration { return s.out.lag() }
func (s *socket) Address() string    { return s.conn.address }
func (s *socket) BaseURL() string    { return s.baseURL }
func (s *socket) Binary() bool       { return s.conn.encoding.frameType == websocket.MessageBinary }

func (s *socket) Close(code pb.CloseCode, reason string) {
	if code == pb.CloseCode_CLOSE_CODE_UNSPECIFIED {
		code = pb.CloseCode_CLOSE_CODE_UNAVAILABLE
	}
	s.conn.end(websocket.StatusCode(code), reason)
}

// serve is the socket's whole life.
func (s *socket) serve(host Host) {
	defer s.conn.hangUp()
	defer s.out.contain()
	var session Session
	s.aside(func() { session = s.greet(host) })
	if session == nil {
		return
	}
	defer session.Close()
	defer s.out.finish()
	s.aside(func() { s.out.start(session) })
	s.listen(session)
}

// aside does rare, deep work on another goroutine. The reader's stack would
// grow for it, and stay large for as long as the socket lives.
func (s *socket) aside(work func()) {
	var done sync.WaitGroup
	done.Go(func() {
		defer s.out.contain()
		work()
	})
	done.Wait()
}
