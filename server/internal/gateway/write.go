package gateway

import (
	"context"
	"time"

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

// Wake writes on its caller's goroutine while that is safe, which is much cheaper than starting another.
func (s *socket) Wake() {
	s.mu.Lock()
	s.woken = true
	starts := s.session != nil && !s.writing && !s.corked
	if starts {
		s.writing = true
		s.writer.Add(1)
	}
	s.mu.Unlock()
	if starts {
		s.write(true)
	}
}

// cork holds frames back, or lets them go.
func (s *socket) cork(corked bool) {
	s.mu.Lock()
	s.corked = corked
	s.mu.Unlock()
	if !corked {
		s.Wake()
	}
}

func (s *socket) startWriting(session Session) {
	s.mu.Lock()
	s.session = session
	s.mu.Unlock()
	s.Wake()
}

// finishWriting sends what the session still has, and returns once Next will
// not be called again.
func (s *socket) finishWriting() {
	s.mu.Lock()
	session := s.session
	s.session = nil
	s.pulse.stop()
	s.mu.Unlock()
	s.writer.Wait()

	s.mu.Lock()
	broken := s.writing || s.code == dropped
	s.mu.Unlock()
	for more := session != nil && !broken; more; {
		more, _ = s.sendNext(session, writeTime)
	}
}

// write sends frames until there are none. After a failure it leaves `writing`
// set, so that no other writer starts.
func (s *socket) write(inline bool) {
	defer s.writer.Done()
	defer s.contain()
	for session := s.takeWake(); session != nil; session = s.takeWake() {
		for more := true; more; {
			limit := writeTime
			if inline {
				if limit = inlineWriteTime; !s.keepsUp() {
					go s.write(false)
					return
				}
			}
			var ok bool
			if more, ok = s.sendNext(session, limit); !ok {
				return
			}
		}
	}
}

// keepsUp reports whether the next write is sure not to block. If not, it leaves
// the socket ready for the writer that its caller must start.
func (s *socket) keepsUp() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pulse.written-s.pulse.read < maxUnreadBytes {
		return true
	}
	s.woken = true
	s.writer.Add(1)
	return false
}

// takeWake returns the session if it may have frames, and otherwise retires the writer.
func (s *socket) takeWake() Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.woken || s.session == nil {
		s.writing = false
		return nil
	}
	s.woken = false
	return s.session
}

// sendNext sends the session's next frame, and a heartbeat if one is due.
func (s *socket) sendNext(session Session, limit time.Duration) (more, ok bool) {
	message := session.Next()
	if message != nil && !s.send(message, limit) {
		return false, false
	}
	if beat := s.takeHeartbeat(message == nil); beat != nil {
		defer heartbeats.Put(beat)
		if !s.send(beat, limit) {
			return false, false
		}
	}
	return message != nil, true
}

func (s *socket) send(message *pb.ServerMessage, limit time.Duration) bool {
	buffer := borrowBuffer()
	defer buffers.Put(buffer)
	frame, err := s.encoding.appendTo(buffer.AvailableBuffer(), message)
	if err != nil {
		s.fail(zap.Error(err))
		return false
	}
	s.countWritten(frame)
	s.allow(s.wire.SetWriteDeadline, limit)
	if err := s.conn.Write(context.Background(), s.encoding.frameType, frame); err != nil {
		s.end(dropped, err.Error())
		return false
	}
	// Pongs, close frames and TLS's own records are written for us at any time, and
	// a deadline left behind would fail them. The library bounds its frames at 5 s.
	s.allow(s.wire.SetWriteDeadline, 0)
	return true
}

func (s *socket) countWritten(payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pulse.written += len(payload) + frameOverheadBytes
}
