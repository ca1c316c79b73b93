package gateway

import (
	"bufio"
	"context"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// closeTime is allowed for the last frames, and again for the closing handshake.
	closeTime = 2 * time.Second
	// maxReasonBytes is what fits in a close frame beside the code.
	maxReasonBytes = 123
	// dropped stands for no close frame: the connection can carry none.
	dropped = websocket.StatusAbnormalClosure
)

// socket is one connection, and the Peer of its session. Its reading goroutine
// opens it and takes it down; any other goroutine only asks for that, by end.
type socket struct {
	gateway  *Gateway
	conn     *websocket.Conn
	wire     net.Conn      // under conn, for deadlines
	unread   *bufio.Reader // between the two
	encoding *encoding     // nil if no subprotocol matched
	address  string
	share    *share // its address's, once it is admitted
	baseURL  string
	meter    *meter
	ctx      context.Context // ends when code is set
	cancel   context.CancelFunc
	writer   sync.WaitGroup

	mu      sync.Mutex
	session Session // nil while Next may not be called
	writing bool    // a writer is running, or has failed
	woken   bool    // the writer must look for frames once more
	corked  bool    // no writer may start until the next message has been dealt with
	pulse   pulse
	code    websocket.StatusCode // 0 until the socket is ending
	reason  string
}

func (s *socket) Address() string { return s.address }
func (s *socket) BaseURL() string { return s.baseURL }
func (s *socket) Binary() bool    { return s.encoding.frameType == websocket.MessageBinary }

func (s *socket) Close(code pb.CloseCode, reason string) {
	if code == pb.CloseCode_CLOSE_CODE_UNSPECIFIED {
		code = pb.CloseCode_CLOSE_CODE_UNAVAILABLE
	}
	s.end(websocket.StatusCode(code), reason)
}

// serve is the socket's whole life.
func (s *socket) serve() {
	defer s.hangUp()
	defer s.contain()
	var session Session
	s.aside(func() { session = s.greet() })
	if session == nil {
		return
	}
	defer session.Close()
	defer s.finishWriting()
	s.aside(func() { s.startWriting(session) })
	s.listen(session)
}

// aside does rare, deep work on another goroutine. The reader's stack would
// grow for it, and stay large for as long as the socket lives.
func (s *socket) aside(work func()) {
	var done sync.WaitGroup
	done.Go(func() {
		defer s.contain()
		work()
	})
	done.Wait()
}

// end interrupts the reader, and leaves the writer closeTime to finish.
func (s *socket) end(code websocket.StatusCode, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.code != 0 {
		return
	}
	s.code, s.reason = code, reason
	s.cancel()
	now := time.Now()
	_ = s.wire.SetReadDeadline(now)
	if code != dropped {
		now = now.Add(closeTime)
	}
	_ = s.wire.SetWriteDeadline(now)
}

// allow gives the next read or write its time, or for 0 no deadline. Once the
// socket is ending, the deadlines that end set stay.
func (s *socket) allow(setDeadline func(time.Time) error, limit time.Duration) {
	var deadline time.Time
	if limit > 0 {
		deadline = time.Now().Add(limit)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.code == 0 {
		_ = setDeadline(deadline) // on a closed connection, the read or write fails too
	}
}

// hangUp sends the code that end recorded and closes the connection.
func (s *socket) hangUp() {
	s.mu.Lock()
	code, reason := s.code, s.reason
	s.mu.Unlock()
	s.gateway.options.Metrics.Closes(code).Inc()
	s.gateway.options.Log.Debug("socket closed",
		zap.String("address", s.address), zap.Int("code", int(code)), zap.String("reason", reason))

	_ = s.wire.SetDeadline(time.Now().Add(closeTime))
	if code == dropped {
		_ = s.conn.CloseNow()
		return
	}
	// With a longer reason, or half a character, the peer would lose the code too.
	_ = s.conn.Close(code, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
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
	s.mu.Lock()
	s.session = nil
	s.mu.Unlock()
	s.end(websocket.StatusInternalError, "the server has failed")
}
