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

	written int // bytes in all
	marked  int // bytes written before the latest heartbeat
	read    int // bytes written before the last heartbeat that came back
}

func (p *pulse) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
}

func (w *writer) lag() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pulse.lag
}

// takeHeartbeat returns a heartbeat from the pool, or nil if none is due. The first
// is due once the session's first frames are sent, so that the Welcome leads.
func (w *writer) takeHeartbeat(caughtUp bool) *pb.ServerMessage {
	w.mu.Lock()
	defer w.mu.Unlock()
	p := &w.pulse
	switch {
	case w.conn.ctx.Err() != nil:
		return nil
	case p.timer == nil && caughtUp && p.written > 0:
		p.timer = time.AfterFunc(untilHeartbeat(), w.heartbeatDue)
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

func (w *writer) heartbeatDue() {
	w.mu.Lock()
	w.pulse.due = true
	w.mu.Unlock()
	w.wake()
}

func (w *writer) heardEcho(echo uint32) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if p := &w.pulse; echo == p.echo && !p.sentAt.IsZero() {
		p.lag, p.sentAt, p.read = time.Since(p.sentAt), time.Time{}, p.marked
	}
}
