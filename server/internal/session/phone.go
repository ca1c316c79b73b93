package session

import (
	"context"
	"errors"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
)

var (
	errNotPaired  = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_NOT_PAIRED, Reason: "the pairing is unknown, used, expired or revoked"}
	errDeviceAway = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_DEVICE_AWAY, Reason: "the paired device is not connected"}
)

// greetPhone is Open for a greeting with a pairing.
func (h *Host) greetPhone(ctx context.Context, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	id, err := h.profiles.PairedWith(ctx, hello.GetPairing())
	if errors.Is(err, player.ErrNotPaired) {
		return nil, errNotPaired
	} else if err != nil {
		return nil, err
	}
	return h.cluster.OpenPhone(ctx, id, hello, peer)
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
	secret, welcome := hello.GetPairing(), h.welcome()
	if player.PhoneOf(s.profile(), player.ID(secret)) == nil {
		var err error
		if secret, err = s.pair(ctx, secret); err != nil {
			return nil, err
		}
		welcome.Pairing = secret
	}
	phone := player.PhoneOf(s.profile(), player.ID(secret))
	s.dropPhones(errTakenOver, func(c *client) bool { return c.phone == phone.GetId() })

	c := &client{session: s, peer: peer, phone: phone.GetId(), dropThrough: hello.GetResume().GetResendThrough()}
	c.out.welcome, c.out.answered = welcome, hello.GetResume().GetAnswered()
	c.expiry = time.AfterFunc(time.Until(time.UnixMilli(phone.GetExpiresUnixMs())), func() { s.background(s.reloadProfile) })
	s.with(func(d *device.Device) {
		c.source = d.AddSource()
		s.clients = append(s.clients, c)
	})
	s.serve()
	s.wake()
	return c, nil
}

// pair uses up the secret on offer, and returns the phone's own.
func (s *Session) pair(ctx context.Context, offered string) (string, error) {
	secret, err := s.host.profiles.Pair(ctx, s.id, offered)
	if errors.Is(err, player.ErrNotPaired) {
		return "", errNotPaired
	} else if err != nil {
		return "", err
	}
	s.with((*device.Device).Paired)
	return secret, s.reloadProfile(ctx)
}

// beaconInterval is how long a paired phone can fail to find its device.
const beaconInterval = 10 * time.Second

// keepFindable restores the device's whereabouts from time to time, while it has a
// phone. The store can lose them, and a greeting that arrives late can overwrite them.
func (s *Session) keepFindable() {
	paired := func(phone *stored.Phone) bool { return phone.GetExpiresUnixMs() > time.Now().UnixMilli() }
	if s.beacon != nil || !slices.ContainsFunc(s.profile().GetPhones(), paired) {
		return
	}
	s.beacon = time.AfterFunc(beaconInterval, func() {
		s.background(func(ctx context.Context) error {
			s.beacon = nil
			s.keepFindable()
			return s.restoreWhereabouts(ctx)
		})
	})
}

// dropPhones closes the sockets of some phones.
func (s *Session) dropPhones(why *gateway.Closing, which func(*client) bool) {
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

// offerPairing keeps a secret on the screen that works and has at least half its life left.
func (s *Session) offerPairing(ctx context.Context) error {
	if err := s.restoreWhereabouts(ctx); err != nil {
		return s.report(err)
	}
	if time.Since(s.offeredAt) < player.OfferLife/2 {
		if _, err := s.host.profiles.PairedWith(ctx, s.offer); !errors.Is(err, player.ErrNotPaired) {
			return s.report(err)
		}
	}
	secret, err := s.host.profiles.OfferPairing(ctx, s.id)
	if err == nil {
		s.offer, s.offeredAt = secret, time.Now()
		s.with(func(d *device.Device) { d.SetPairing(secret) })
	}
	return s.report(err)
}

func (s *Session) withdrawPairing() {
	s.offeredAt = time.Time{}
	s.with(func(d *device.Device) { d.SetPairing("") })
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = s.host.profiles.WithdrawPairing(ctx, s.id) // else it expires
}
