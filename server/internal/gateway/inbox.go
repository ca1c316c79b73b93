package gateway

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/rollroom/rollroom/server/internal/gateway/kernel"
)

const (
	maxFrameBytes = 4 << 10
	// readBufferBytes takes a burst of keys in one system call.
	readBufferBytes = 512
)

var errTooLarge = errors.New("the message is over 4 KiB")

// inbox reads a socket's messages. A parked socket has none.
type inbox struct {
	socket  *socket
	unread  *bufio.Reader
	frames  wsutil.Reader
	limited io.LimitedReader
	payload bytes.Buffer
}

var inboxes sync.Pool

// borrowInbox returns an inbox for what comes from source, which is at the start of a message.
func borrowInbox(s *socket, source io.Reader) *inbox {
	in, reused := inboxes.Get().(*inbox)
	if !reused {
		in = &inbox{unread: bufio.NewReaderSize(nil, readBufferBytes)}
		in.frames = wsutil.Reader{Source: in.unread, State: ws.StateServerSide, OnIntermediate: in.control}
	}
	in.socket = s
	in.unread.Reset(source)
	return in
}

// giveBack is for an inbox that is empty.
func (in *inbox) giveBack() {
	in.socket = nil
	in.unread.Reset(nil)
	inboxes.Put(in)
}

// empty reports whether nothing has arrived, without waiting. The wire must be watched.
func (in *inbox) empty() bool {
	wire := in.socket.conn.wire
	wire.hasty = true
	_, err := in.unread.Peek(1)
	wire.hasty = false
	return errors.Is(err, kernel.ErrEmpty)
}

// next waits for a whole message, which lasts until the next call. For a control frame it returns no payload.
func (in *inbox) next() (frame, error) {
	header, err := in.frames.NextFrame()
	if err != nil {
		return frame{}, err
	}
	if header.OpCode.IsControl() {
		return frame{}, in.control(header, &in.frames)
	}
	in.payload.Reset()
	in.limited = io.LimitedReader{R: &in.frames, N: maxFrameBytes + 1}
	if _, err := in.payload.ReadFrom(&in.limited); err != nil {
		return frame{}, err
	}
	if in.payload.Len() > maxFrameBytes {
		return frame{}, errTooLarge
	}
	return frame{payload: &in.payload, binary: header.OpCode == ws.OpBinary, expected: header.OpCode == in.socket.conn.encoding.frameType}, nil
}

// control answers a ping, and returns a close as a wsutil.ClosedError.
func (in *inbox) control(header ws.Header, body io.Reader) error {
	payload, err := io.ReadAll(body) // the library has checked its size
	switch s := in.socket; {
	case err != nil:
		return err
	case header.OpCode == ws.OpClose:
		return closedBy(payload)
	case s.withinRate() && header.OpCode == ws.OpPing && s.conn.ended() == nil:
		return s.conn.writeControl(ws.OpPong, payload)
	default:
		return nil
	}
}

func closedBy(payload []byte) error {
	if len(payload) == 0 {
		return wsutil.ClosedError{Code: ws.StatusNoStatusRcvd}
	}
	code, reason := ws.ParseCloseFrameData(payload)
	if err := ws.CheckCloseFrameData(code, reason); err != nil {
		return err
	}
	return wsutil.ClosedError{Code: code, Reason: reason}
}

// skipToClose reads until the peer's close frame, or an error.
func (in *inbox) skipToClose() {
	for in.frames.Discard() == nil {
		if header, err := in.frames.NextFrame(); err != nil || header.OpCode == ws.OpClose {
			_ = in.frames.Discard() // closing with bytes unread would reset the connection
			return
		}
	}
}

// endingOf says how a connection ends after an error in reading it.
func endingOf(err error) ending {
	if closed, ok := errors.AsType[wsutil.ClosedError](err); ok {
		return ending{code: closed.Code, reason: closed.Reason, byPeer: true}
	}
	if _, ok := errors.AsType[ws.ProtocolError](err); ok {
		return ending{code: ws.StatusProtocolError, reason: err.Error()}
	}
	if errors.Is(err, errTooLarge) {
		return ending{code: ws.StatusMessageTooBig, reason: err.Error()}
	}
	return dropped(err)
}
