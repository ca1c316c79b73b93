package session

import (
	"context"
	"errors"
	"fmt"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	errLastDevice = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.last_device")
	errNewPlayers = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.new_players")
)

// houseErrand carries out an effect on who plays on which device.
type houseErrand struct{ errand errand }

func (h houseErrand) perform(ctx context.Context, effect ui.HouseEffect) error {
	s := h.errand.s
	if s.viewer().Profile.GetAccount() { // only a forged bookmark offers one to an account
		return stage.ErrNotNow
	}
	switch effect := effect.(type) {
	case ui.SwitchPlayer:
		return h.handOverUnless(s.host.Devices.Switch(ctx, s.id, effect.Player))
	case ui.CreatePlayer:
		if !s.host.Identities.Allow(s.own.peer.Address()) {
			return errNewPlayers
		}
		_, _, err := s.host.Devices.CreatePlayer(ctx, s.id, effect.Name)
		return h.handOverUnless(err)
	case ui.RemoveDevice:
		return h.removeDevice(ctx, effect.Device)
	case ui.AskForPlayer:
		return h.ask(ctx, effect.Code)
	case ui.AnswerLink:
		return h.answer(ctx, effect)
	case ui.MakeRecoveryCode:
		return h.makeRecoveryCode(ctx)
	case ui.Recover:
		return h.handOverUnless(h.recover(ctx, effect.Code))
	default:
		panic(fmt.Sprintf("unknown effect %T", effect))
	}
}

// handOverUnless ends the session once its input has been answered.
func (h houseErrand) handOverUnless(err error) error {
	if s := h.errand.s; err == nil {
		s.update(func(c *ui.Context) { ui.GoHome(c) })
		s.retired, s.farewell = true, errNewPlayer
	}
	return err
}

// guess tries a code. A wrong one counts against the device's address, like a game's.
func (h houseErrand) guess(ctx context.Context, try func() error) (err error) {
	s := h.errand.s
	refused := s.host.Guesses.Try(ctx, s.own.peer.Address(), func() bool {
		err = try()
		return errors.Is(err, player.ErrWrongCode)
	})
	if errors.Is(refused, limit.ErrExceeded) {
		return errGuesses
	}
	return errors.Join(refused, err)
}

func (h houseErrand) ask(ctx context.Context, code string) error {
	s := h.errand.s
	return h.guess(ctx, func() error {
		wanted, err := s.host.Devices.Links().Ask(ctx, s.id, code)
		if err == nil {
			s.update(func(c *ui.Context) { screens.Asked(c, wanted) })
		}
		return err
	})
}

func (h houseErrand) answer(ctx context.Context, answer ui.AnswerLink) error {
	s, own := h.errand.s, h.errand.s.viewer().Player
	// The other device's list says when this one was last used, which takes a record.
	if _, err := s.host.Devices.Update(ctx, s.id, func(*stored.Device) {}); err != nil {
		return err
	}
	var refusal error
	err := h.errand.save(ctx, func(p *stored.Profile) { refusal = player.AnswerLink(p, s.id, own, answer.Asker, answer.Yes) })
	if err == nil && refusal != nil {
		return refusal
	}
	s.host.Cluster.Nudge(ctx, answer.Asker) // after an error too, which may hide a write
	return err
}

// removeDevice never strands a player who has no recovery code.
func (h houseErrand) removeDevice(ctx context.Context, device string) error {
	own := h.errand.s.viewer().Player
	var refusal error
	err := h.errand.save(ctx, func(p *stored.Profile) {
		if refusal = nil; len(p.DevicesOf(own)) == 1 && p.IsOn(device, own) && p.GetRecoveryHash() == "" {
			refusal = errLastDevice
		} else {
			player.Detach(p, device, own)
		}
	})
	return errors.Join(err, refusal)
}

func (h houseErrand) makeRecoveryCode(ctx context.Context) error {
	s, own := h.errand.s, h.errand.s.viewer().Player
	recovery := s.host.Devices.Recovery()
	code, hash, err := recovery.Issue(ctx, own)
	if err != nil {
		return err
	}
	var replaced string
	if err := h.errand.save(ctx, func(p *stored.Profile) { replaced, p.RecoveryHash = p.GetRecoveryHash(), hash }); err != nil {
		return err
	}
	give(s, ui.NewRecoveryCode{}, code)
	s.logFailure(recovery.Discard(ctx, own, replaced))
	return nil
}

func (h houseErrand) recover(ctx context.Context, code string) error {
	s := h.errand.s
	err := h.guess(ctx, func() error { return s.host.Devices.Recovery().Redeem(ctx, s.id, code) })
	if err == nil {
		s.logFailure(s.host.Devices.DropPlaceholder(ctx, s.id))
	}
	return err
}
