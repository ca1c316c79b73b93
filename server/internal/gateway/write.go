package gateway

import (
	"context"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// writeTime is how long a peer may leave a frame unread once the kernel's buffers are full.
const writeTime = 10 * time.Second

func (s *socket) Wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wakeLocked()
}

func (s *socket) wakeLocked() {
	s.woken = true
	if s.session != nil && !s.writing {
		s.writing = true
		s.writer.Go(s.write)
	}
}

func (s *socket) startWriting(session Session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.session = session
	s.wakeLocked()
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
	if session != nil && !broken {
		s.drain(session)
	}
}

// write is the writer's goroutine. After a failure it leaves `writing` set, so
// that no other starts.
func (s *socket) write() {
	defer s.contain()
	for session := s.takeWake(); session != nil; session = s.takeWake() {
		if !s.drain(session) {
			return
		}
	}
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

// drain sends frames until the session has none, and reports whether it could.
func (s *socket) drain(session Session) bool {
	for sent := false; ; sent = true {
		message := session.Next()
		if message != nil && !s.send(message) {
			return false
		}
		if beat := s.takeHeartbeat(sent && message == nil); beat != nil && !s.send(beat) {
			return false
		}
		if message == nil {
			return true
		}
	}
}

func (s *socket) send(message *pb.ServerMessage) bool {
	buffer := borrowBuffer()
	defer buffers.Put(buffer)
	frame, err := s.encoding.appendTo(buffer.AvailableBuffer(), message)
	if err != nil {
		s.fail(zap.Error(err))
		return false
	}
	s.allow(s.wire.SetWriteDeadline, writeTime)
	if err := s.conn.Write(context.Background(), s.encoding.frameType, frame); err != nil {
		s.end(dropped, err.Error())
		return false
	}
	return true
}
