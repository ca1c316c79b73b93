package gateway

import (
	"net/http"
	"time"

	"github.com/gobwas/ws"
	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// socket joins a connection to its session, and is that session's Peer. Its reader
// opens it and takes it down. Any other goroutine only asks for that, by end.
type socket struct {
	gateway *Gateway
	share   *share // its address's, once it is admitted
	address string
	baseURL string
	meter   *meter
	session Session // nil unless one has opened
	watched bool    // by the gateway's poller, so that it may park
	conn    connection
	out     writer
	pulse   pulse
}

func (g *Gateway) newSocket(r *http.Request) *socket {
	s := &socket{gateway: g, address: g.options.address(r), baseURL: g.options.baseURL(r), meter: newMeter(g.options.InputsPerSecond)}
	s.out.socket, s.pulse.socket = s, s
	return s
}

func (s *socket) Wake()              { s.out.wake() }
func (s *socket) Lag() time.Duration { return s.pulse.roundTrip() }
func (s *socket) Address() string    { return s.address }
func (s *socket) BaseURL() string    { return s.baseURL }
func (s *socket) Binary() bool       { return s.conn.encoding.frameType == ws.OpBinary }

func (s *socket) Close(code pb.CloseCode, reason string) {
	if code == pb.CloseCode_CLOSE_CODE_UNSPECIFIED {
		code = pb.CloseCode_CLOSE_CODE_UNAVAILABLE
	}
	s.end(ending{code: ws.StatusCode(code), reason: reason})
}

func (s *socket) caughtUp()       { s.out.wake() }
func (s *socket) broke(err error) { s.end(dropped(err)) }

func (s *socket) end(why ending) {
	if s.conn.end(why); s.conn.rouse() {
		go s.read(borrowInbox(s, s.conn.stream))
	}
}

// Readable implements kernel.Watcher.
func (s *socket) Readable() {
	if s.conn.rouse() {
		s.read(borrowInbox(s, s.conn.stream))
	}
}

// open starts the socket's life, which read carries on.
func (s *socket) open(host Host, in *inbox) {
	if s.session = s.greet(host, in); s.session != nil {
		// Without a poller the reader stays, and waits.
		s.watched = s.conn.wire.watch(&s.gateway.poller, s)
		s.pulse.start()
		s.out.start(s.session)
	}
	s.read(in)
}

// read serves the socket until it is parked or has been taken down.
func (s *socket) read(in *inbox) {
	if parked := s.listen(in); parked {
		in.giveBack()
		return
	}
	defer s.gateway.release(s)
	defer s.hangUp(in)
	defer s.contain()
	if s.session != nil {
		defer s.session.Close()
		s.pulse.stop()
		s.out.finish()
	}
}

// hangUp sends the code that end recorded and closes the connection.
func (s *socket) hangUp(in *inbox) {
	why, options := s.conn.ended(), &s.gateway.options
	code := why.code
	if why.byPeer {
		code = ws.StatusAbnormalClosure // a peer could else fill the metrics with codes
	}
	options.Metrics.Closes(code).Inc()
	options.Log.Debug("socket closed", zap.String("address", s.address), zap.Int("code", int(why.code)), zap.String("reason", why.reason))

	s.conn.sayGoodbye(in)
	_ = s.conn.stream.Close()
}

// contain, when deferred, turns a panic into the end of this socket.
func (s *socket) contain() {
	if cause := recover(); cause != nil {
		s.fail(zap.Any("panic", cause), zap.StackSkip("stack", 1))
	}
}

// fail ends the socket for a fault of the server's, and asks for no more frames.
func (s *socket) fail(details ...zap.Field) {
	s.gateway.options.Log.Error("session failed", append(details, zap.String("address", s.address))...)
	s.out.stop()
	s.end(ending{code: ws.StatusInternalServerError, reason: "the server has failed"})
}
