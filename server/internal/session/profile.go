package session

import (
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

func (s *Session) viewer() (viewer ui.Viewer) {
	s.with(func(d *device.Device) { viewer = d.Viewer() })
	return viewer
}

func (s *Session) occupant() *stored.Occupant {
	viewer := s.viewer()
	return player.Occupant(viewer.Player, viewer.Profile)
}

// save changes the profile, and records the input that did so in the same write.
func (s *Session) save(ctx context.Context, seq uint32, bookmark []byte, change func(*stored.Profile)) error {
	mark := &stored.Mark{Device: s.signature().Device, Run: s.run, Seq: seq, Bookmark: bookmark}
	return s.takeProfile(s.host.Players.UpdateFrom(ctx, s.id, s.viewer().Player, func(p *stored.Profile) {
		change(p)
		if seq != 0 {
			p.SetMark(mark)
		}
	}))
}

// signature tells this device's inputs from those of the player's others.
func (s *Session) signature() player.Signature { return player.Sign(s.id, s.viewer().Player, s.run) }

func (s *Session) reloadProfile(ctx context.Context) error {
	return s.takeProfile(s.host.Players.Get(ctx, s.viewer().Player))
}

// takeProfile takes what the store answered to a read or a write of the profile.
func (s *Session) takeProfile(profile *stored.Profile, err error) error {
	viewer := s.viewer()
	switch {
	case errors.Is(err, player.ErrRemoved) || err == nil && !profile.IsOn(s.id, viewer.Player):
		return household{s}.handOver()
	case errors.Is(err, store.ErrNotFound):
		return s.startOver()
	case err != nil:
		return err
	}
	viewer.Profile = profile
	s.with(func(d *device.Device) { d.SetViewer(viewer, time.Now()) })
	return nil
}

// catchUp finds out what has changed for the player.
func (s *Session) catchUp(ctx context.Context) error {
	err := s.reloadProfile(ctx)
	if s.retired {
		return err
	}
	return errors.Join(err, s.markSeen(ctx), s.supply.refreshAll(ctx), household{s}.catchUp(ctx))
}
