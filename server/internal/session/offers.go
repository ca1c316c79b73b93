package session

import (
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// An offer keeps a secret on the screen that works and has at least half its life left.
type offer struct {
	secret  string
	renewAt time.Time
}

// pairingOffer feeds ui.PairingSecret.
type pairingOffer struct {
	s *Session
	offer
}

func (o *pairingOffer) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s, devices := o.s, o.s.host.Devices
	if err := s.reloadProfile(ctx); err != nil {
		return 0, err
	}
	if err := s.host.Cluster.RestoreWhereabouts(ctx, s.id); err != nil {
		return 0, err
	}
	if left := time.Until(o.renewAt); left > 0 {
		if _, err := devices.PairedWith(ctx, o.secret); !errors.Is(err, player.ErrNotPaired) {
			return left, err
		}
	}
	secret, err := devices.OfferPairing(ctx, s.id)
	if err != nil {
		return 0, err
	}
	o.offer = offer{secret, time.Now().Add(player.OfferLife / 2)}
	give(s, ui.PairingSecret{}, secret)
	return player.OfferLife / 2, nil
}

func (o *pairingOffer) stop(ctx context.Context) {
	_ = o.s.host.Devices.WithdrawPairing(ctx, o.s.id, o.secret) // else it expires
}

// uploadOffer feeds ui.UploadCode.
type uploadOffer struct {
	s *Session
	offer
}

func (o *uploadOffer) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	s, owner := o.s, o.s.viewer().Player
	if err := s.reloadProfile(ctx); err != nil {
		return 0, err
	}
	if left := time.Until(o.renewAt); left > 0 {
		if to, err := s.host.Lobby.Uploader(ctx, o.secret); to == owner || err != nil && !errors.Is(err, text.ErrNoGame) {
			return left, err
		}
	}
	if !s.mayStartGame() {
		return 0, errGames
	}
	code, err := s.host.Lobby.UploadCode(ctx, owner)
	if err != nil {
		return 0, err
	}
	o.offer = offer{code, time.Now().Add(lobby.UploadCodeLife / 2)}
	give(s, ui.UploadCode{}, code)
	return lobby.UploadCodeLife / 2, nil
}

func (*uploadOffer) stop(context.Context) {}
