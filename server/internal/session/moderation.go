package session

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

func (e errand) report(ctx context.Context, effect ui.Report) error {
	return e.s.host.Reports.File(ctx, e.s.own.peer.Address(), &stored.Report{
		Reporter: e.s.viewer().Player, Player: effect.Player, Name: effect.Name, Reason: effect.Reason, Game: effect.Game,
	})
}

// unlessBanned refuses a banned player's effect. A script can ask for one that no screen offers.
func (e errand) unlessBanned(effect ui.Effect) error {
	if _, leaves := effect.(ui.SwitchPlayer); leaves { // the device's other players are not banned
		return nil
	}
	if profile := e.s.viewer().Profile; profile.BannedAt(time.Now()) {
		return screens.RefuseBanned(profile.GetBan())
	}
	return nil
}

// banishment feeds ui.BanEnd.
type banishment struct{ s *Session }

func (b banishment) serve(ctx context.Context) (again time.Duration, _ error) {
	profile := b.s.viewer().Profile
	if left := time.Until(profile.GetBan().Until()); left > 0 {
		return left, b.resignOnline(ctx, profile.GetGame())
	}
	b.s.update((*ui.Context).Follow)
	return 0, nil
}

// resignOnline spares an opponent the wait. Any other game is kept for after the ban.
func (b banishment) resignOnline(ctx context.Context, game string) error {
	if game == "" {
		return nil
	}
	return ifLiveOnline(ctx, b.s, game, func(v *visit) error { return v.link.Do(stage.Command{Verb: stage.Resign}) })
}

// HearOperator follows whatever the operator has done. It shows the announcement
// that stands, and gives news to the sessions that are showing the leaderboard.
func (h *Host) HearOperator(standing moderation.Announcement) {
	h.announcer.take(standing)
	for _, s := range h.everySession() {
		s.with(func(d *device.Device) {
			if slices.Contains(d.Feeds(), ui.Feed(ui.Leaders{})) {
				go s.background(s.supply.refreshAll)
			}
		})
	}
}
