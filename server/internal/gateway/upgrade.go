package gateway

import (
	"bufio"
	"context"
	"net"
	"net/http"

	"github.com/coder/websocket"
)

// The buffers replace the HTTP server's two of 4 KiB. A key is read, and any
// view written, in one system call.
const (
	readBufferBytes  = 256
	writeBufferBytes = 2048
)

// upgrade makes the socket's connection. On failure it has answered the request.
func (s *socket) upgrade(w http.ResponseWriter, r *http.Request) error {
	// A browser fails a handshake that picks none of its subprotocols, and so
	// would never see UNSUPPORTED_VERSION. As a last resort, pick a foreign one.
	protocols := append([]string{binaryProtocol, jsonProtocol}, headerList(r, "Sec-WebSocket-Protocol")...)

	lean := &leanHijacker{ResponseWriter: w}
	conn, err := websocket.Accept(lean, r, &websocket.AcceptOptions{
		Subprotocols:       protocols,
		InsecureSkipVerify: true, // the origin is checked already; the library's patterns cannot admit "null"
		OnPingReceived:     s.pinged,
		OnPongReceived:     func(context.Context, []byte) { s.withinRate() },
	})
	if err != nil {
		return err
	}
	// The library's limit closes at once, ahead of the TOO_LARGE refusal.
	conn.SetReadLimit(-1)
	s.conn.frames, s.conn.wire, s.conn.unread, s.conn.encoding = conn, lean.wire, lean.reader, encodings[conn.Subprotocol()]
	s.conn.ctx, s.conn.cancel = context.WithCancel(context.Background())
	return nil
}

// pinged reports whether to send a pong.
func (s *socket) pinged(_ context.Context, payload []byte) bool {
	s.out.countWritten(payload)
	return s.withinRate()
}

// leanHijacker gives the library small buffers, and keeps the connection so
// that deadlines can stand in for a context on each read and write.
type leanHijacker struct {
	http.ResponseWriter
	wire   net.Conn
	reader *bufio.Reader
}

func (h *leanHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	wire, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.wire, h.reader = wire, buffers.Reader // it may hold frames that came with the request
	if h.reader.Buffered() == 0 {
		h.reader = bufio.NewReaderSize(wire, readBufferBytes)
	}
	return wire, bufio.NewReadWriter(h.reader, bufio.NewWriterSize(wire, writeBufferBytes)), nil
}
