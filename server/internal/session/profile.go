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
	return s.takeProfile(s.host.Players.Update(ctx, s.viewer().Player, func(p *stored.Profile) {
		change(p)
		if seq != 0 {
			p.Mark = &stored.Mark{Run: s.run, Seq: seq, Bookmark: bookmark}
		}
	}))
}

func (s *Session) reloadProfile(ctx context.Context) error {
	return s.takeProfile(s.host.Players.Get(ctx, s.viewer().Player))
}

// takeProfile takes what the store answered to a read or a write of the profile.
func (s *Session) takeProfile(profile *stored.Profile, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return s.startOver()
	} else if err != nil {
		return err
	}
	viewer := s.viewer()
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
	return errors.Join(err, s.markSeen(ctx), s.supply.refreshAll(ctx))
}
