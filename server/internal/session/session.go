package session

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// patience bounds one piece of work that needs the store.
const patience = 5 * time.Second

func withPatience() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), patience)
}

// Session is a device while its own socket is open.
type Session struct {
	host *Host
	own  *client
	id   string
	run  uint32

	// turn is held for a whole piece of work, such as an input with its effect.
	// Its holder owns the fields below, and may wait for a room or the store.
	turn     chan struct{}
	retired  bool
	farewell *gateway.Closing // closes the socket once the input in hand is answered
	visit    *visit
	supply   supply

	// mu guards the rest. Rooms take it, so nobody calls a room while holding it.
	mu      sync.Mutex
	device  *device.Device
	clients []*client // its own first
}

// newSession returns a session whose turn the caller holds.
func newSession(host *Host, peer gateway.Peer, id string, run uint32, d *device.Device, welcome *pb.Welcome) *Session {
	s := &Session{host: host, id: id, run: run, device: d, turn: make(chan struct{}, 1)}
	s.own = &client{session: s, peer: peer, source: d.Own(), out: outbox{welcome: welcome}}
	s.clients, s.supply.session = []*client{s.own}, s
	s.acquire()
	return s
}

func (s *Session) acquire() { s.turn <- struct{}{} }
func (s *Session) release() { <-s.turn }

// with runs f on the device.
func (s *Session) with(f func(d *device.Device)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(s.device)
}

// update changes the screens other than by an input.
func (s *Session) update(change func(*ui.Context)) {
	s.with(func(d *device.Device) { d.Update(time.Now(), change) })
}

func (s *Session) notify(notice text.Text) { s.update(func(c *ui.Context) { c.Notify(notice) }) }

// explain shows why something that no input asked for has failed.
func (s *Session) explain(err error) {
	refusal, _ := text.RefusalOf(err)
	s.notify(text.Worded(refusal.GetText()))
}

func (s *Session) scene() (scene *stage.Scene) {
	s.with(func(d *device.Device) { scene = d.Scene() })
	return scene
}

// background does work that no input asked for. A failure is left to the next attempt.
func (s *Session) background(work func(context.Context) error) {
	s.acquire()
	defer s.release()
	defer s.survive()
	if s.retired {
		return
	}
	if work != nil {
		ctx, cancel := withPatience()
		defer cancel()
		s.logFailure(work(ctx))
	}
	s.supply.arrange()
	s.wake()
}

func (s *Session) logFailure(err error) {
	if err == nil {
		return
	}
	level := zap.WarnLevel
	if _, known := text.RefusalOf(err); known {
		level = zap.DebugLevel
	}
	s.host.Log.Log(level, "background work failed", zap.String("device", s.id), zap.Error(err))
}

// survive, deferred, turns a panic outside the gateway's care into the end of this socket alone.
func (s *Session) survive() {
	if cause := recover(); cause != nil {
		s.host.Log.Error("a session panicked", zap.Any("panic", cause), zap.Stack("stack"))
		s.own.peer.Close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE, "internal error")
	}
}

// retire waits for the work in hand, and accepts no more.
func (s *Session) retire() {
	s.acquire()
	defer s.release()
	s.stop()
}

func (s *Session) stop() {
	s.retired = true
	s.supply.keepOnly(nil)
	s.supply.beacon.hide()
	phones{s}.drop(errDeviceAway, func(*client) bool { return true })
}

func (s *Session) shut() {
	s.host.unregister(s)
	s.stop()
	s.leave()
}
