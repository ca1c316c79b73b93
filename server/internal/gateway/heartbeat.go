package gateway

import (
	"math/rand/v2"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	heartbeatInterval = 5 * time.Second
	heartbeatGrain    = 10 * time.Millisecond
	silenceTime       = 15 * time.Second
)

// pulse is the state of a socket's heartbeats.
type pulse struct {
	timer  *time.Timer // nil before the first
	due    bool
	echo   uint32    // of the latest; random, so that only a client that has read it can send it back
	sentAt time.Time // zero once it has come back
	lag    time.Duration

	// Bytes in all, ahead of the latest heartbeat, and ahead of the last that came back.
	written, marked, read int
}

func (p *pulse) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
}

func (s *socket) Lag() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pulse.lag
}

// takeHeartbeat returns one of heartbeats to send now, if any. The first is due
// when the writer has first caught up, so that the Welcome leads.
func (s *socket) takeHeartbeat(caughtUp bool) *pb.ServerMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &s.pulse
	switch {
	case s.code != 0:
		return nil
	case p.timer == nil && caughtUp && p.written > 0:
		p.timer = time.AfterFunc(untilHeartbeat(), s.heartbeatDue)
	case p.due:
		p.timer.Reset(untilHeartbeat())
	default:
		return nil
	}
	p.due, p.echo, p.sentAt, p.marked = false, rand.Uint32(), time.Now(), p.written
	beat := heartbeats.Get().(*pb.ServerMessage)
	beat.GetHeartbeat().Echo = p.echo
	return beat
}

var heartbeats = sync.Pool{New: func() any {
	return &pb.ServerMessage{Kind: &pb.ServerMessage_Heartbeat{Heartbeat: &pb.Heartbeat{}}}
}}

// untilHeartbeat rounds down, so that one waking of the process serves many sockets.
func untilHeartbeat() time.Duration {
	return time.Until(time.Now().Add(heartbeatInterval).Truncate(heartbeatGrain))
}

func (s *socket) heartbeatDue() {
	s.mu.Lock()
	s.pulse.due = true
	s.mu.Unlock()
	s.Wake()
}

func (s *socket) heardEcho(echo uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := &s.pulse; echo == p.echo && !p.sentAt.IsZero() {
		p.lag, p.sentAt, p.read = time.Since(p.sentAt), time.Time{}, p.marked
	}
}
