package session

import (
	"context"
	"sync"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/table"
)

// patience bounds one piece of work that needs the store.
const patience = 5 * time.Second

// Session is one socket's device.
type Session struct {
	host *Host
	peer gateway.Peer
	id   string
	run  uint32

	// turn is held for a whole piece of work, such as an input with its effect.
	// Its holder owns the fields below, and may wait for a room or the store.
	turn        chan struct{}
	retired     bool
	forgotten   bool   // the device has deleted its data
	applied     uint32 // inputs up to this one took effect before a reconnection
	dropThrough uint32 // resent inputs up to this one have lost what came before them
	visit       *visit
	served      device.Wants // what was last arranged
	poll        *time.Timer

	// mu guards the rest. Rooms take it, so nobody calls a room while holding it.
	mu     sync.Mutex
	device *device.Device
	wants  device.Wants // as last noticed
	out    outbox
}

// newSession returns a session whose turn the caller holds.
func newSession(host *Host, peer gateway.Peer, id string, run uint32, welcome *pb.Welcome) *Session {
	s := &Session{host: host, peer: peer, id: id, run: run, turn: make(chan struct{}, 1)}
	s.out.welcome = welcome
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

// Handle deals with an input, once, and answers it in the frame that shows its effect.
func (s *Session) Handle(input *pb.Input) { s.answer(input, nil) }

// Refuse answers an input, or a frame that held none, that the gateway did not let through.
func (s *Session) Refuse(input *pb.Input, reason pb.Reason) {
	switch reason {
	case pb.Reason_REASON_TOO_FAST:
		s.answer(input, phrase.ErrTooFast)
	case pb.Reason_REASON_TOO_LARGE:
		s.answer(input, errTooLarge)
	default:
		s.answer(input, phrase.ErrMalformed)
	}
}

var (
	errTooLarge = phrase.Refuse(pb.Reason_REASON_TOO_LARGE, "too_large", "A message may be 4 KiB at most.")
	errNoSeq    = phrase.Refuse(pb.Reason_REASON_MALFORMED, "no_seq", "An input needs a sequence number, from 1.")
	errDropped  = phrase.Refuse(pb.Reason_REASON_DROPPED, "dropped", "The keys before that one were lost, so it was not played.")
)

func (s *Session) answer(input *pb.Input, err error) {
	s.acquire()
	defer s.release()
	if s.retired {
		return
	}
	seq := input.GetSeq()
	answered := s.hold()
	switch {
	case seq == 0:
		if err == nil {
			err = errNoSeq
		}
	case seq <= answered:
		s.finish(0, false, nil)
		return
	case seq <= s.applied:
		err = nil
		s.with(func(d *device.Device) { d.Track(input) })
	case seq <= s.dropThrough:
		err = errDropped
		fallthrough
	case err != nil:
		s.with(func(d *device.Device) { d.Track(input) })
	default:
		err = s.apply(input)
	}
	s.serve()
	s.finish(seq, device.IsRequest(input), s.refusal(err))
	if s.forgotten {
		s.peer.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "this device's data is deleted")
	}
}

func (s *Session) apply(input *pb.Input) (err error) {
	var effect device.Effect
	s.with(func(d *device.Device) { effect, err = d.Input(input, time.Now()) })
	if err != nil || effect == nil {
		return err
	}
	err = s.perform(effect, input.GetSeq())
	s.with(func(d *device.Device) { d.Done(effect, err, time.Now()) })
	return err
}

func (s *Session) refusal(err error) *pb.Refusal {
	if err == nil {
		return nil
	}
	refusal, known := phrase.RefusalOf(err)
	if !known {
		s.host.Log.Warn("the store failed an input", zap.String("device", s.id), zap.Error(err))
	}
	return refusal
}

// Seed passes on a player's share in the dice. One that is lost is asked for again by the next view.
func (s *Session) Seed(seed *pb.Seed) {
	s.acquire()
	defer s.release()
	if !s.retired && s.visit != nil {
		_ = s.visit.link.Do(table.Command{Verb: table.Seed, Commitment: seed.GetCommitment(), Text: seed.GetText()})
	}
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
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := work(ctx); err != nil {
			s.host.Log.Debug("background work failed", zap.String("device", s.id), zap.Error(err))
		}
	}
	s.serve()
	s.peer.Wake()
}

// survive, deferred, turns a panic outside the gateway's care into the end of this socket alone.
func (s *Session) survive() {
	if cause := recover(); cause != nil {
		s.host.Log.Error("a session panicked", zap.Any("panic", cause), zap.Stack("stack"))
		s.peer.Close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE, "internal error")
	}
}

// retire waits for the work in hand, and accepts no more.
func (s *Session) retire() {
	s.acquire()
	defer s.release()
	s.retired = true
	s.stopServing()
}

// Close ends the session.
func (s *Session) Close() {
	s.acquire()
	defer s.release()
	s.shut()
}

func (s *Session) shut() {
	s.retired = true
	s.host.unregister(s)
	s.stopServing()
	s.leave()
}
