package session

import (
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// downloadOffer feeds ui.DownloadSecret.
type downloadOffer struct {
	s *Session
	offer
	earlier string // the secret before, which works for the rest of its life
}

func (o *downloadOffer) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	exports := o.s.host.Accounts.Exports
	if left := time.Until(o.renewAt); left > 0 {
		if _, err := exports.Owner(ctx, o.secret); !errors.Is(err, store.ErrNotFound) {
			return left, err
		}
	}
	secret, err := exports.Offer(ctx, o.s.viewer().Player)
	if err != nil {
		return 0, err
	}
	o.earlier, o.offer = o.secret, offer{secret, time.Now().Add(account.LinkLife / 2)}
	give(o.s, ui.DownloadSecret{}, secret)
	return account.LinkLife / 2, nil
}

func (o *downloadOffer) stop(ctx context.Context) {
	for _, secret := range []string{o.secret, o.earlier} {
		_ = o.s.host.Accounts.Exports.Withdraw(ctx, secret) // else it expires
	}
}

// redaction feeds ui.RedactedProfile. It asks about each opponent, so it does that once.
type redaction struct {
	s    *Session
	done bool
}

func (r *redaction) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	if r.done {
		return 0, nil
	}
	_, err := r.s.host.Players.RedactProfile(ctx, r.s.viewer().Player)
	if err == nil || errors.Is(err, store.ErrNotFound) {
		err = r.s.reloadProfile(ctx)
	}
	r.done = err == nil
	return 0, err
}

func (*redaction) stop(context.Context) {}

// guests feeds ui.Guests.
type guests struct{ s *Session }

func (g guests) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	found, err := g.find(ctx)
	if err == nil {
		give(g.s, ui.Guests{}, found)
	}
	return 0, err
}

func (guests) stop(context.Context) {}

func (g guests) find(ctx context.Context) (found []ui.Guest, _ error) {
	members, err := g.s.host.Devices.Household(ctx, g.s.id)
	if err != nil {
		return nil, err
	}
	for _, member := range members {
		profile, err := g.s.host.Players.Get(ctx, member.Player())
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		if games := profile.Record().Games(); games > 0 && !profile.BannedAt(time.Now()) {
			found = append(found, ui.Guest{Occupant: member, Games: games})
		}
	}
	return found, nil
}

// offer asks an account whether to take over the games of the device's players, if
// they have any. A device that is busy is asked when it next greets.
func (g guests) offer(ctx context.Context) error {
	found, err := g.find(ctx)
	settled := len(found) == 0
	if !settled {
		g.s.update(func(c *ui.Context) { settled = screens.OfferCarry(c) })
	}
	if err == nil && settled {
		_, err = g.s.host.Devices.Update(ctx, g.s.id, func(record *stored.Device) { record.CarryOffered = true })
	}
	return err
}
