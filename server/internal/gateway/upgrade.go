package gateway

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/gobwas/ws"
)

var errNoUpgrade = errors.New("this address serves only WebSockets")

// upgrade makes the socket's connection, and returns its first inbox. On failure it has answered the request.
func (s *socket) upgrade(w http.ResponseWriter, r *http.Request) (*inbox, error) {
	if r.Header.Get("Upgrade") == "" || r.Header.Get("Connection") == "" {
		w.Header().Set("Upgrade", "websocket")
		http.Error(w, errNoUpgrade.Error(), http.StatusUpgradeRequired)
		return nil, errNoUpgrade
	}
	protocol := chooseProtocol(headerList(r, "Sec-WebSocket-Protocol"))
	upgrader := ws.HTTPUpgrader{Timeout: writeTime, Header: w.Header(), Protocol: func(offered string) bool { return offered == protocol }}
	conn, buffered, _, err := upgrader.Upgrade(r, w)
	if err != nil {
		if conn != nil {
			conn.Close()
		}
		return nil, err
	}
	s.conn.wire, s.conn.stream = wireOf(conn)
	s.conn.wire.owner, s.conn.encoding = s, encodings[protocol]
	early, _ := buffered.Peek(buffered.Reader.Buffered()) // frames that came with the request
	return borrowInbox(s, io.MultiReader(bytes.NewReader(early), s.conn.stream)), nil
}

// chooseProtocol picks a foreign subprotocol as a last resort. A browser fails a
// handshake that picks none of its own, and so would never see UNSUPPORTED_VERSION.
func chooseProtocol(offered []string) string {
	for _, protocol := range append([]string{binaryProtocol, jsonProtocol}, offered...) {
		if slices.Contains(offered, protocol) {
			return protocol
		}
	}
	return ""
}
