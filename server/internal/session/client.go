package session

import (
	"errors"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// client is one socket of a session: the device's own, or a paired phone's.
// It is what the gateway calls a session.
type client struct {
	session *Session
	peer    gateway.Peer
	phone   string      // the id of its pairing, for a phone
	expiry  *time.Timer // of that pairing

	// Fixed by the greeting.
	applied     uint32 // inputs up to this one took effect before a reconnection
	dropThrough uint32 // resent inputs up to this one have lost what came before them

	gone bool // owned by the holder of the session's turn

	// Guarded by the session's mu.
	source *device.Source
	out    outbox
}

// Handle deals with an input, once, and answers it in the frame that shows its effect.
func (c *client) Handle(input *pb.Input) { c.answer(input, nil) }

// Refuse answers an input, or a frame that held none, that the gateway did not let through.
func (c *client) Refuse(input *pb.Input, reason pb.Reason) {
	switch reason {
	case pb.Reason_REASON_TOO_FAST:
		c.answer(input, text.ErrTooFast)
	case pb.Reason_REASON_TOO_LARGE:
		c.answer(input, errTooLarge)
	default:
		c.answer(input, text.ErrMalformed)
	}
}

var (
	errTooLarge = text.Refuse(pb.Reason_REASON_TOO_LARGE, "refusal.too_large")
	errNoSeq    = text.Refuse(pb.Reason_REASON_MALFORMED, "refusal.no_seq")
	errDropped  = text.Refuse(pb.Reason_REASON_DROPPED, "refusal.dropped")
)

func (c *client) answer(input *pb.Input, err error) {
	s, start := c.session, time.Now()
	s.acquire()
	defer s.release()
	if s.retired || c.gone {
		return
	}
	seq := input.GetSeq()
	answered := c.hold()
	switch {
	case seq == 0:
		if err == nil {
			err = errNoSeq
		}
	case seq <= answered:
		c.finish(0, false, nil)
		s.wake()
		return
	case seq <= c.applied:
		err = nil
		s.with(func(*device.Device) { c.source.Track(input) })
	case seq <= c.dropThrough:
		err = errDropped
		fallthrough
	case err != nil:
		s.with(func(*device.Device) { c.source.Track(input) })
	default:
		err = c.apply(input)
	}
	if errors.Is(err, room.ErrInDoubt) {
		// Left unanswered, the input is sent again after a reconnection, which tells whether it applied.
		s.retired = true
		s.own.close(errRoomLost)
		return
	}
	s.supply.arrange()
	c.finish(seq, device.IsRequest(input), s.refusal(err))
	if input.GetKey() != nil || input.GetPoint() != nil || input.GetPlay() != nil {
		s.host.Metrics.Keys.Inc()
	}
	s.host.Metrics.KeySeconds.Observe(time.Since(start).Seconds())
	s.wake()
	if s.farewell != nil {
		s.own.close(s.farewell)
	}
}

func (c *client) apply(input *pb.Input) (err error) {
	s := c.session
	var effect ui.Effect
	s.with(func(d *device.Device) { effect, err = d.Input(c.source, input, time.Now()) })
	if err != nil || effect == nil {
		return err
	}
	var seq uint32 // a phone resends nothing, so its inputs leave no mark
	if c == s.own {
		seq = input.GetSeq()
	}
	err = errand{s, seq}.perform(effect)
	s.with(func(d *device.Device) { err = d.Done(c.source, effect, err, time.Now()) })
	return err
}

func (s *Session) refusal(err error) *pb.Refusal {
	if err == nil {
		return nil
	}
	refusal, known := text.RefusalOf(err)
	s.host.Metrics.Refusals(refusal.GetReason()).Inc()
	if !known {
		s.host.Log.Warn("an input failed", zap.String("device", s.id), zap.Error(err))
	}
	return refusal
}

// Seed passes on a player's share in the dice. One that is lost is asked for again by the next view.
func (c *client) Seed(seed *pb.Seed) {
	s := c.session
	s.acquire()
	defer s.release()
	if c == s.own && !s.retired && s.visit != nil {
		_ = s.visit.link.Do(stage.Command{Verb: stage.Seed, Commitment: seed.GetCommitment(), Text: seed.GetText()})
	}
}

func (c *client) close(why *gateway.Closing) { c.peer.Close(why.Code, why.Reason) }

// Close ends the session, or takes a phone out of it.
func (c *client) Close() {
	s := c.session
	s.acquire()
	defer s.release()
	if c == s.own {
		s.shut()
	} else {
		phones{s}.drop(errDeviceAway, func(other *client) bool { return other == c })
	}
}
