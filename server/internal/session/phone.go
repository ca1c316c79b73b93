package session

import (
	"context"
	"errors"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

var (
	errNotPaired  = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_NOT_PAIRED, Reason: "the pairing is unknown, used, expired or revoked"}
	errDeviceAway = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_DEVICE_AWAY, Reason: "the paired device is not connected"}
)

// greetPhone is Open for a greeting with a pairing.
func (h *Host) greetPhone(ctx context.Context, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	id, err := h.Devices.PairedWith(ctx, hello.GetPairing())
	if errors.Is(err, player.ErrNotPaired) {
		return nil, errNotPaired
	} else if err != nil {
		return nil, err
	}
	return h.Cluster.OpenPhone(ctx, id, hello, peer)
}

// OpenPhone adds a phone to the session of a device that is connected here.
func (h *Host) OpenPhone(ctx context.Context, id string, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	s := h.session(id)
	if s == nil {
		return nil, errDeviceAway
	}
	s.acquire()
	defer s.release()
	if s.retired {
		return nil, errDeviceAway
	}
	welcome := h.welcome()
	welcome.Player = s.viewer().Player
	phone, err := phones{s}.admit(ctx, hello.GetPairing(), welcome)
	if err != nil {
		s.logFailure(s.supply.refreshAll(ctx)) // the secret on the screen may have been used up all the same
		s.wake()
		return nil, err
	}
	phones{s}.drop(errTakenOver, func(c *client) bool { return c.phone == phone.GetId() })

	c := &client{session: s, peer: peer, phone: phone.GetId(), dropThrough: hello.GetResume().GetResendThrough()}
	c.out.welcome, c.out.answered = welcome, hello.GetResume().GetAnswered()
	c.expiry = time.AfterFunc(time.Until(time.UnixMilli(phone.GetExpiresUnixMs())), func() { s.background(phones{s}.reload) })
	s.with(func(d *device.Device) {
		c.source = d.AddSource()
		d.SetLocale(c.source, hello.GetLocale())
		s.clients = append(s.clients, c)
	})
	s.supply.arrange()
	s.wake()
	return c, nil
}

// phones keeps a session's other clients in step with the phones that its device has paired.
type phones struct{ s *Session }

// admit returns the phone with a secret. The secret on offer is used up, and the
// phone's own goes in its welcome.
func (p phones) admit(ctx context.Context, secret string, welcome *pb.Welcome) (*stored.Phone, error) {
	s := p.s
	if err := p.reload(ctx); err != nil {
		return nil, err
	}
	if phone := player.PhoneOf(s.viewer().Phones, player.PhoneID(secret)); phone != nil {
		return phone, nil
	}
	secret, err := s.host.Devices.Pair(ctx, s.id, secret)
	if errors.Is(err, player.ErrNotPaired) {
		return nil, errNotPaired
	} else if err != nil {
		return nil, err
	}
	welcome.Pairing = secret
	s.update(screens.Paired)
	err = p.reload(ctx)
	return player.PhoneOf(s.viewer().Phones, player.PhoneID(secret)), err
}

// reload reads which phones are paired, and closes the sockets of any others.
func (p phones) reload(ctx context.Context) error {
	s := p.s
	record, err := s.host.Devices.Get(ctx, s.id)
	if errors.Is(err, store.ErrNotFound) {
		return s.startOver()
	} else if err != nil {
		return err
	}
	viewer := s.viewer()
	viewer.Phones = record.GetPhones()
	s.with(func(d *device.Device) { d.SetViewer(viewer, time.Now()) })
	p.drop(errNotPaired, func(c *client) bool { return player.PhoneOf(viewer.Phones, c.phone) == nil })
	return nil
}

// drop closes the sockets of some phones.
func (p phones) drop(why *gateway.Closing, which func(*client) bool) {
	s := p.s
	s.with(func(d *device.Device) {
		s.clients = slices.DeleteFunc(s.clients, func(c *client) bool {
			if c == s.own || !which(c) {
				return false
			}
			c.gone = true
			c.expiry.Stop()
			d.RemoveSource(c.source)
			c.close(why)
			return true
		})
	})
}
