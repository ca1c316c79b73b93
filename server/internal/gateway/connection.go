package gateway

import (
	"bytes"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/gobwas/ws"
)

const (
	// closeTime is allowed for the last frames, and again for the closing handshake.
	closeTime = 2 * time.Second
	// maxReasonBytes is what fits in a close frame beside the code.
	maxReasonBytes = 123
)

// ending is why a connection ends.
type ending struct {
	code   ws.StatusCode
	reason string
	// byPeer says that the peer has sent that code, which is only sent back.
	byPeer bool
}

// dropped is an ending with no close frame: the connection can carry none.
func dropped(cause error) ending {
	return ending{code: ws.StatusAbnormalClosure, reason: cause.Error()}
}

// listening reports whether the peer still takes messages.
func (e *ending) listening() bool { return !e.byPeer && e.code != ws.StatusAbnormalClosure }

// connection is a WebSocket, which ends once and for one reason. It has one reader
// at a time, and none while it is parked.
type connection struct {
	stream   net.Conn // the wire, or TLS over it
	wire     *wire
	encoding *encoding // nil if no subprotocol matched

	mu     sync.Mutex
	ending *ending // nil until then
	onEnd  func()  // may be nil
	parked bool
	roused bool // there may be something that the reader has not seen
}

// write sends frames without waiting.
func (c *connection) write(frames []byte) error {
	_, err := c.stream.Write(frames)
	return err
}

func (c *connection) writeControl(op ws.OpCode, payload []byte) error {
	frames := borrowBuffer()
	defer buffers.Put(frames)
	appendFrame(frames, op, payload)
	return c.write(frames.Bytes())
}

func appendFrame(frames *bytes.Buffer, op ws.OpCode, payload []byte) {
	frames.Grow(ws.MaxHeaderSize)
	header := ws.Header{Fin: true, OpCode: op, Length: int64(len(payload))}
	_ = ws.WriteHeaderBuffer(frames, header, frames.AvailableBuffer()) // a buffer takes anything
	frames.Write(payload)
}

// park gives up reading, unless there has been news since the last attempt.
func (c *connection) park() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.parked, c.roused = !c.roused, false
	return c.parked
}

// rouse gives the reader news. It reports whether there is none, so that the caller must become it.
func (c *connection) rouse() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	wasParked := c.parked
	c.parked, c.roused = false, !wasParked
	return wasParked
}

// end interrupts a read that waits. Only the first call counts.
func (c *connection) end(why ending) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ending != nil {
		return
	}
	c.ending = &why
	_ = c.wire.SetReadDeadline(time.Now())
	if c.onEnd != nil {
		c.onEnd()
	}
}

// ended returns nil while the connection lasts.
func (c *connection) ended() *ending {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ending
}

// atEnd has f called when the connection ends, in place of any earlier function. It may be nil.
func (c *connection) atEnd(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.onEnd = f; f != nil && c.ending != nil {
		f()
	}
}

// sayGoodbye sends the close frame of a connection that has ended, and waits for the peer's.
func (c *connection) sayGoodbye(in *inbox) {
	why, deadline := c.ended(), time.Now().Add(closeTime)
	var body []byte
	switch why.code {
	case ws.StatusAbnormalClosure:
		return
	case ws.StatusNoStatusRcvd:
	default:
		// With a longer reason, or half a character, the peer would lose the code too.
		body = ws.NewCloseFrameBody(why.code, strings.ToValidUTF8(why.reason[:min(len(why.reason), maxReasonBytes)], ""))
	}
	if c.writeControl(ws.OpClose, body) == nil && why.listening() {
		_ = c.wire.SetReadDeadline(deadline)
		in.skipToClose()
	}
	c.wire.flush(deadline)
}
