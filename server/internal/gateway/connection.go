package gateway

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"os"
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

// connection is a WebSocket with deadlines, which ends once and for one reason.
type connection struct {
	options  *Options
	address  string
	frames   *websocket.Conn
	wire     net.Conn        // under frames, for deadlines
	unread   *bufio.Reader   // between the two
	encoding *encoding       // nil if no subprotocol matched
	ctx      context.Context // ends when code is set
	cancel   context.CancelFunc

	mu     sync.Mutex
	code   websocket.StatusCode // 0 until the connection is ending
	reason string
}

// read waits up to limit for a whole frame, whose payload is a borrowed buffer.
func (c *connection) read(limit time.Duration) (frame, error) {
	c.allow(c.wire.SetReadDeadline, limit)
	frameType, payload, err := c.frames.Reader(context.Background())
	if err != nil {
		return frame{}, err
	}
	buffer := borrowBuffer()
	if _, err := buffer.ReadFrom(io.LimitReader(payload, maxFrameBytes+1)); err != nil {
		return frame{}, err
	}
	if buffer.Len() > maxFrameBytes {
		return frame{}, errTooLarge
	}
	return frame{payload: buffer, binary: frameType == websocket.MessageBinary, expected: frameType == c.encoding.frameType}, nil
}

func (c *connection) endAfterRead(err error) {
	switch {
	case errors.Is(err, errTooLarge):
		c.end(websocket.StatusMessageTooBig, err.Error())
	case errors.Is(err, os.ErrDeadlineExceeded):
		c.end(websocket.StatusCode(pb.CloseCode_CLOSE_CODE_SILENT), "nothing was heard in time")
	default:
		c.end(dropped, err.Error())
	}
}

// write sends a frame within limit, or ends the connection and reports false.
func (c *connection) write(frame []byte, limit time.Duration) bool {
	c.allow(c.wire.SetWriteDeadline, limit)
	if err := c.frames.Write(context.Background(), c.encoding.frameType, frame); err != nil {
		c.end(dropped, err.Error())
		return false
	}
	// Pongs, close frames and TLS's own records are written for us at any time, and
	// a deadline left behind would fail them. The library bounds its frames at 5 c.
	c.allow(c.wire.SetWriteDeadline, 0)
	return true
}

func (c *connection) wasDropped() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.code == dropped
}

// end interrupts the reader, and leaves the writer closeTime to finish.
func (c *connection) end(code websocket.StatusCode, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.code != 0 {
		return
	}
	c.code, c.reason = code, reason
	c.cancel()
	now := time.Now()
	_ = c.wire.SetReadDeadline(now)
	if code != dropped {
		now = now.Add(closeTime)
	}
	_ = c.wire.SetWriteDeadline(now)
}

// allow gives the next read or write its time, or for 0 no deadline. Once the
// connection is ending, the deadlines that end set stay.
func (c *connection) allow(setDeadline func(time.Time) error, limit time.Duration) {
	var deadline time.Time
	if limit > 0 {
		deadline = time.Now().Add(limit)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.code == 0 {
		_ = setDeadline(deadline) // on a closed connection, the read or write fails too
	}
}

// hangUp sends the code that end recorded and closes the connection.
func (c *connection) hangUp() {
	c.mu.Lock()
	code, reason := c.code, c.reason
	c.mu.Unlock()
	c.options.Metrics.Closes(code).Inc()
	c.options.Log.Debug("socket closed",
		zap.String("address", c.address), zap.Int("code", int(code)), zap.String("reason", reason))

	_ = c.wire.SetDeadline(time.Now().Add(closeTime))
	if code == dropped {
		_ = c.frames.CloseNow()
		return
	}
	// With a longer reason, or half a character, the peer would lose the code too.
	_ = c.frames.Close(code, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
}
