package gateway

import (
	"sync"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// writeTime is how long a peer may leave a frame unread once the kernel's buffers are full.
	writeTime = 10 * time.Second
	// maxUnreadBytes fits in any kernel's send buffer. While a client has shown,
	// by echoing a heartbeat, that it is no further behind, a write cannot block.
	maxUnreadBytes = 8 << 10
	// inlineWriteTime bounds the harm, should such a write block all the same.
	inlineWriteTime = time.Second
	// frameOverheadBytes allows for the headers of WebSocket and TLS.
	frameOverheadBytes = 32
)

// writer pulls a session's frames and sends them, with heartbeats. Only one goroutine writes at a time.
type writer struct {
	conn    *connection
	running sync.WaitGroup

	mu      sync.Mutex
	session Session // nil while Next may not be called
	writing bool    // a goroutine is writing, or has failed to
	woken   bool    // it must look for frames once more
	corked  bool    // none may start until the next message has been dealt with
	pulse   pulse
}

// wake writes on its caller's goroutine while that is safe, which is much cheaper than starting another.
func (w *writer) wake() {
	w.mu.Lock()
	w.woken = true
	starts := w.session != nil && !w.writing && !w.corked
	if starts {
		w.writing = true
		w.running.Add(1)
	}
	w.mu.Unlock()
	if starts {
		w.write(true)
	}
}

// cork holds frames back, or lets them go.
func (w *writer) cork(corked bool) {
	w.mu.Lock()
	w.corked = corked
	w.mu.Unlock()
	if !corked {
		w.wake()
	}
}

func (w *writer) start(session Session) {
	w.mu.Lock()
	w.session = session
	w.mu.Unlock()
	w.wake()
}

// finish sends what the session still has, and returns once Next will
// not be called again.
func (w *writer) finish() {
	w.mu.Lock()
	session := w.session
	w.session = nil
	w.pulse.stop()
	w.mu.Unlock()
	w.running.Wait()

	w.mu.Lock()
	broken := w.writing || w.conn.wasDropped()
	w.mu.Unlock()
	for more := session != nil && !broken; more; {
		more, _ = w.sendNext(session, writeTime)
	}
}

// write sends frames until there are none. After a failure it leaves `writing`
// set, so that no other writer starts.
func (w *writer) write(inline bool) {
	defer w.running.Done()
	defer w.contain()
	for session := w.takeWake(); session != nil; session = w.takeWake() {
		for more := true; more; {
			limit := writeTime
			if inline {
				if limit = inlineWriteTime; !w.keepsUp() {
					go w.write(false)
					return
				}
			}
			var ok bool
			if more, ok = w.sendNext(session, limit); !ok {
				return
			}
		}
	}
}

// keepsUp reports whether the next write is sure not to block. If it is not, the
// caller must start a goroutine to write, which is already counted as running.
func (w *writer) keepsUp() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pulse.written-w.pulse.read < maxUnreadBytes {
		return true
	}
	w.woken = true
	w.running.Add(1)
	return false
}

// takeWake returns the session if it may have frames, and otherwise lets another goroutine become the writer.
func (w *writer) takeWake() Session {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.woken || w.session == nil {
		w.writing = false
		return nil
	}
	w.woken = false
	return w.session
}

// sendNext sends the session's next frame, and a heartbeat if one is due.
func (w *writer) sendNext(session Session, limit time.Duration) (more, ok bool) {
	message := session.Next()
	if message != nil && !w.send(message, limit) {
		return false, false
	}
	if beat := w.takeHeartbeat(message == nil); beat != nil {
		defer heartbeats.Put(beat)
		if !w.send(beat, limit) {
			return false, false
		}
	}
	return message != nil, true
}

func (w *writer) send(message *pb.ServerMessage, limit time.Duration) bool {
	buffer := borrowBuffer()
	defer buffers.Put(buffer)
	frame, err := w.conn.encoding.appendTo(buffer.AvailableBuffer(), message)
	if err != nil {
		w.fail(zap.Error(err))
		return false
	}
	w.countWritten(frame)
	return w.conn.write(frame, limit)
}

func (w *writer) countWritten(payload []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pulse.written += len(payload) + frameOverheadBytes
}

// contain, when deferred, turns a panic into the end of this socket.
func (w *writer) contain() {
	if cause := recover(); cause != nil {
		w.fail(zap.Any("panic", cause), zap.StackSkip("stack", 1))
	}
}

// fail ends the socket for a fault of the server's, and asks for no more frames.
func (w *writer) fail(details ...zap.Field) {
	w.conn.options.Log.Error("session failed", append(details, zap.String("address", w.conn.address))...)
	w.mu.Lock()
	w.session = nil
	w.mu.Unlock()
	w.conn.end(websocket.StatusInternalError, "the server has failed")
}
