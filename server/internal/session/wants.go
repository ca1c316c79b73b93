package session

import (
	"context"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

const (
	pollInterval = time.Second
	// channelLinger is how long the channel stays on a finished game.
	channelLinger = 5 * time.Second
)

// serve arranges what the device's screens need, until they need nothing new.
func (s *Session) serve() {
	for !s.retired {
		var wants device.Wants
		s.with(func(d *device.Device) { wants = d.Wants(); s.wants = wants })
		if wants.Game == "" {
			s.leave()
		} else if v := s.visit; v.presence != wants.Presence {
			v.presence = wants.Presence
			v.link.Attend(wants.Presence)
		}
		wants.Game, wants.Presence = "", stage.Presence{}
		if wants == s.served {
			return
		}
		s.stopServing()
		if s.served = wants; wants != (device.Wants{}) {
			ctx, cancel := context.WithTimeout(context.Background(), patience)
			_ = s.refresh(ctx) // it has set its own next attempt
			cancel()
		}
	}
}

// stopServing ends the polling, any search for an opponent and any offer to pair.
func (s *Session) stopServing() {
	if s.poll != nil {
		s.poll.Stop()
		s.poll = nil
	}
	if s.served.Seek != nil {
		s.stopSeeking(s.served.Seek)
	}
	if s.served.Pairing {
		s.withdrawPairing()
	}
	if s.served.Upload {
		s.withdrawUpload()
	}
	s.served = device.Wants{}
}

// refresh does once what the screens need done over and over.
func (s *Session) refresh(ctx context.Context) error {
	wants := s.served
	if s.poll != nil {
		s.poll.Stop()
	}
	if wants != (device.Wants{}) {
		s.poll = time.AfterFunc(pollInterval, func() { s.background(s.refresh) })
	}
	if wants.Seek != nil || wants.Rematch || wants.Pairing || wants.Upload {
		// These name the device to others, so the store must still know it.
		if err := s.reloadProfile(ctx); err != nil {
			return s.report(err)
		}
	}
	switch {
	case wants.Seek != nil:
		return s.seek(ctx, wants.Seek)
	case wants.Rematch:
		return s.report(s.rematch(ctx))
	case wants.Pairing:
		return s.offerPairing(ctx)
	case wants.Upload:
		return s.offerUpload(ctx)
	case wants.Channel:
		return s.tune(ctx)
	case wants.Live:
		games := s.host.cluster.Live(ctx)
		s.with(func(d *device.Device) { d.SetLive(games) })
	case wants.Leaders:
		players, err := s.host.profiles.Leaders(ctx)
		if err != nil {
			return err
		}
		s.with(func(d *device.Device) { d.SetLeaders(players) })
	}
	return nil
}

// report shows why the work that a screen waits for has failed, or clears that.
func (s *Session) report(err error) error {
	var notice *pb.Text
	if err != nil {
		refusal, _ := phrase.RefusalOf(err)
		notice = refusal.GetText()
	}
	s.notify(notice)
	return err
}

func (s *Session) notify(notice *pb.Text) { s.with(func(d *device.Device) { d.Notify(notice) }) }

func (s *Session) scene() (scene *stage.Scene) {
	s.with(func(d *device.Device) { scene = d.Scene() })
	return scene
}

func (s *Session) rematch(ctx context.Context) error {
	scene := s.scene()
	if scene == nil || !scene.Rematch {
		return nil
	}
	if s.plays(scene.Draft) && !s.mayStartGame() {
		return errGames
	}
	game, err := s.host.lobby.Rematch(ctx, scene.Summary)
	if err != nil {
		return err
	}
	return s.enter(ctx, game, 0, nil)
}

// tune stays with the channel's game to its end, then moves to the best of the others.
func (s *Session) tune(ctx context.Context) error {
	scene := s.scene()
	if scene != nil && worthWatching(scene) {
		return nil
	}
	games := s.host.cluster.Live(ctx)
	best := slices.IndexFunc(games, func(game stage.Summary) bool {
		return (scene == nil || game.ID != scene.ID) && !s.plays(game.Draft)
	})
	if best >= 0 {
		return s.enter(ctx, games[best].ID, 0, nil)
	}
	s.with((*device.Device).Leave)
	return nil
}

func worthWatching(scene *stage.Scene) bool {
	if scene.Result != nil {
		return time.Since(scene.EndedAt) < channelLinger
	}
	gone := func(p *pb.Player) bool { return !p.GetConnected() && p.GetClaimInMs() == 0 && !scene.Table.GetPaused() }
	return !gone(scene.Table.GetWhite()) && !gone(scene.Table.GetBlack())
}
