package gateway

import (
	"bytes"
	"sync"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// writer pulls a session's frames and sends them, with heartbeats. Only one goroutine writes at a time.
type writer struct {
	socket  *socket
	running sync.WaitGroup

	mu      sync.Mutex
	session Session // nil while Next may not be called
	writing bool    // a goroutine is writing, or has failed to
	woken   bool    // it must look for frames once more
	corked  bool    // none may start until the next message has been dealt with
}

// wake writes on its caller's goroutine, as a write never waits.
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
		w.write()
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

// stop asks for no more frames, and returns the session that had them, if any.
func (w *writer) stop() Session {
	w.mu.Lock()
	defer w.mu.Unlock()
	session := w.session
	w.session = nil
	return session
}

// finish sends what the session still has, and returns once Next will not be called again.
func (w *writer) finish() {
	session, conn, deadline := w.stop(), &w.socket.conn, time.Now().Add(closeTime)
	w.running.Wait()
	for more := session != nil && !w.writing && conn.ended().listening(); more && conn.wire.flush(deadline); {
		more, _ = w.sendNext(session)
	}
}

// write sends frames until there are none, or until the peer is behind. After a
// failure it leaves `writing` set, so that no other writer starts.
func (w *writer) write() {
	defer w.running.Done()
	defer w.socket.contain()
	for session := w.takeWake(); session != nil; session = w.takeWake() {
		for more := true; more && !w.socket.conn.wire.behind(); {
			var ok bool
			if more, ok = w.sendNext(session); !ok {
				return
			}
		}
	}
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

// sendNext sends the session's next frame, and in the same write a heartbeat if one is due.
func (w *writer) sendNext(session Session) (more, ok bool) {
	message := session.Next()
	echo, beats := w.socket.pulse.beat(message != nil)
	if message == nil && !beats {
		return false, true
	}
	frames := borrowBuffer()
	defer buffers.Put(frames)
	if message != nil && !w.add(frames, message) {
		return false, false
	}
	if beats {
		beat := heartbeats.Get().(*pb.ServerMessage)
		defer heartbeats.Put(beat)
		beat.GetHeartbeat().Echo = echo
		w.add(frames, beat)
	}
	if err := w.socket.conn.write(frames.Bytes()); err != nil {
		w.socket.broke(err)
		return false, false
	}
	return message != nil, true
}

var heartbeats = sync.Pool{New: func() any {
	return &pb.ServerMessage{Kind: &pb.ServerMessage_Heartbeat{Heartbeat: &pb.Heartbeat{}}}
}}

// add appends a message's frame, or fails the socket.
func (w *writer) add(frames *bytes.Buffer, message *pb.ServerMessage) bool {
	scratch, encoding := borrowBuffer(), w.socket.conn.encoding
	defer buffers.Put(scratch)
	payload, err := encoding.appendTo(scratch.AvailableBuffer(), message)
	if err != nil {
		w.socket.fail(zap.Error(err))
		return false
	}
	appendFrame(frames, encoding.frameType, payload)
	return true
}
