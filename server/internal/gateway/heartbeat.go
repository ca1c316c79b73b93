package gateway

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	heartbeatInterval = 5 * time.Second
	silenceTime       = 15 * time.Second
)

// pulse is the state of a socket's heartbeats.
type pulse struct {
	timer  *time.Timer // nil before the first
	due    bool
	echo   uint32    // of the latest
	sentAt time.Time // zero once it has come back
	lag    time.Duration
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

// takeHeartbeat returns the heartbeat to send now, if any. The first is due
// when the writer has first caught up, so that the Welcome leads.
func (s *socket) takeHeartbeat(caughtUp bool) *pb.ServerMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &s.pulse
	switch {
	case s.code != 0:
		return nil
	case p.timer == nil && caughtUp:
		p.timer = time.AfterFunc(heartbeatInterval, s.heartbeatDue)
	case p.due:
		p.timer.Reset(heartbeatInterval)
	default:
		return nil
	}
	p.due, p.echo, p.sentAt = false, p.echo+1, time.Now()
	return &pb.ServerMessage{Kind: &pb.ServerMessage_Heartbeat{Heartbeat: &pb.Heartbeat{Echo: p.echo}}}
}

func (s *socket) heartbeatDue() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pulse.due = true
	s.wakeLocked()
}

func (s *socket) heardEcho(echo uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := &s.pulse; echo == p.echo && !p.sentAt.IsZero() {
		p.lag, p.sentAt = time.Since(p.sentAt), time.Time{}
	}
}
