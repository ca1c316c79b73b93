package gateway

import (
	"math/rand/v2"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	// A heartbeat goes to a socket that has been sent nothing for quietTime. A busy socket
	// needs them only to be heard from: one joins a frame after rideAfter, or goes alone after beatWithin.
	quietTime  = 5 * time.Second
	rideAfter  = 8 * time.Second
	beatWithin = 10 * time.Second
	// heartbeatGrain lets one waking of the process serve many sockets.
	heartbeatGrain = 20 * time.Millisecond
	silenceTime    = 15 * time.Second
)

// pulse times a socket's heartbeats, and closes it when it falls silent. Its times are the gateway's age.
type pulse struct {
	socket *socket

	mu      sync.Mutex
	timer   *time.Timer // nil once stopped
	wroteAt time.Duration
	beatAt  time.Duration
	heardAt time.Duration
	lag     time.Duration
	echo    uint32 // of the latest heartbeat; random, so that only a client that has read it can send it back
	awaited bool   // that echo has not come back
	busy    bool   // a message is being dealt with, which is no silence
	written progress
}

// progress is how far a socket's frames have come.
type progress uint8

const (
	nothingWritten progress = iota
	welcomed
	beating
)

func (p *pulse) now() time.Duration { return time.Since(p.socket.gateway.started) }

func (p *pulse) start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heardAt = p.now()
	p.timer = time.AfterFunc(silenceTime, p.ring)
}

func (p *pulse) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}

func (p *pulse) dueAt() time.Duration {
	return min(p.wroteAt+quietTime, p.beatAt+beatWithin).Truncate(heartbeatGrain)
}

// arm sets the timer for what comes next. Frames and messages only put that off, so they leave the timer alone.
func (p *pulse) arm(now time.Duration) {
	next := p.heardAt + silenceTime
	if p.written == beating && p.dueAt() > now {
		next = min(next, p.dueAt())
	}
	p.timer.Reset(next - now)
}

func (p *pulse) ring() {
	switch silent, due := p.check(); {
	case silent:
		p.socket.closeAsSilent()
	case due:
		p.socket.out.wake()
	}
}

func (p *pulse) check() (silent, due bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	if p.busy {
		p.heardAt = now
	}
	if silent = now >= p.heardAt+silenceTime; p.timer != nil && !silent {
		p.arm(now)
	}
	return silent, now >= p.dueAt()
}

func (s *socket) closeAsSilent() {
	s.Close(pb.CloseCode_CLOSE_CODE_SILENT, "nothing was heard in time")
}

// beat notes a frame that is about to be written, or that there is none, and returns the echo of a
// heartbeat to add. The first comes once the session's first frames are sent, so that the Welcome leads.
func (p *pulse) beat(withFrame bool) (echo uint32, due bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	if withFrame {
		p.written, p.wroteAt = max(p.written, welcomed), now
	}
	switch {
	case p.timer == nil || p.written == nothingWritten:
	case p.written == welcomed:
		due = !withFrame
	default:
		due = now >= p.dueAt() || withFrame && now >= p.beatAt+rideAfter
	}
	if due {
		p.written, p.wroteAt, p.beatAt, p.echo, p.awaited = beating, now, now, rand.Uint32(), true
		p.arm(now)
	}
	return p.echo, due
}

func (p *pulse) hearing() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy = true
}

func (p *pulse) heard() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy, p.heardAt = false, p.now()
}

func (p *pulse) heardEcho(echo uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if echo == p.echo && p.awaited {
		p.lag, p.awaited = p.now()-p.beatAt, false
	}
}

func (p *pulse) roundTrip() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lag
}
