package session

import (
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// linkOffer feeds ui.LinkCode.
type linkOffer struct {
	s       *Session
	id      string // of the offer that its code is for
	renewAt time.Time
}

func (o *linkOffer) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s := o.s
	if err := s.host.Cluster.RestoreWhereabouts(ctx, s.id); err != nil { // or the word of a request could go astray
		return 0, err
	}
	if err := s.reloadProfile(ctx); err != nil {
		return 0, err
	}
	open := player.OpenOffer(s.viewer().Profile)
	switch left := time.Until(time.UnixMilli(open.GetExpiresUnixMs())); {
	case open == nil:
	case open.GetShownOn() == s.id && open.GetAsker() != "", open.GetShownOn() != s.id && o.id != "":
		// The code is used up, or the device that opened this screen last has taken over.
		give(s, ui.LinkCode{}, "")
		return max(left, time.Millisecond), nil
	case open.GetId() == o.id && time.Now().Before(o.renewAt):
		return time.Until(o.renewAt), nil
	}
	code, profile, err := s.host.Devices.Links().Offer(ctx, s.id, s.viewer().Player)
	if err := s.takeProfile(profile, err); err != nil {
		return 0, err
	}
	o.id, o.renewAt = profile.GetLinkOffer().GetId(), time.Now().Add(player.LinkLife/2)
	give(s, ui.LinkCode{}, code)
	return player.LinkLife / 2, nil
}

func (o *linkOffer) stop(ctx context.Context) { withdrawLink(ctx, o.s, o.s.viewer().Player) }

// withdrawLink leaves the offer open for a device that has only lost its connection.
func withdrawLink(ctx context.Context, s *Session, of string) {
	if !s.retired {
		_ = s.host.Devices.Links().Withdraw(ctx, s.id, of) // else it expires
	}
}

// linkRequest feeds ui.LinkRefused.
type linkRequest struct {
	s    *Session
	feed ui.LinkRefused
}

func (r linkRequest) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s, wanted := r.s, r.feed.Player
	if err := s.host.Cluster.RestoreWhereabouts(ctx, s.id); err != nil { // or the answer could go astray
		return 0, err
	}
	profile, err := s.host.Players.Get(ctx, wanted)
	switch offer := player.OpenOffer(profile); {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return 0, err
	case err == nil && profile.IsOn(s.id, wanted):
		return 0, r.takeUp(ctx)
	case offer.GetAsker() == s.id:
		return max(time.Until(time.UnixMilli(offer.GetExpiresUnixMs())), time.Millisecond), nil
	}
	give(s, r.feed, true)
	return 0, nil
}

func (r linkRequest) takeUp(ctx context.Context) error {
	s := r.s
	if r.feed.Player == s.viewer().Player {
		s.update(func(c *ui.Context) { ui.GoHome(c) })
		return nil
	}
	if err := s.host.Devices.Switch(ctx, s.id, r.feed.Player); err != nil {
		return err
	}
	s.logFailure(s.host.Devices.DropPlaceholder(ctx, s.id))
	_ = household{s}.handOver() // no input waits for an answer
	return nil
}

func (r linkRequest) stop(ctx context.Context) { withdrawLink(ctx, r.s, r.feed.Player) }
