package session

import (
	"context"
	"errors"

	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// save changes the profile, and records the input that did so in the same write.
func (s *Session) save(ctx context.Context, seq uint32, bookmark []byte, change func(*stored.Profile)) error {
	saved, err := s.host.profiles.Update(ctx, s.id, func(p *stored.Profile) {
		change(p)
		if seq != 0 {
			p.Mark = &stored.Mark{Run: s.run, Seq: seq, Bookmark: bookmark}
		}
	})
	return s.takeProfile(saved, err)
}

// saveHere is save for an input that leaves the screens as they are.
func (s *Session) saveHere(ctx context.Context, seq uint32, change func(*stored.Profile)) error {
	var bookmark []byte
	s.with(func(d *device.Device) { bookmark = d.Bookmark() })
	return s.save(ctx, seq, bookmark, change)
}

func (s *Session) reloadProfile(ctx context.Context) error {
	return s.takeProfile(s.host.profiles.Get(ctx, s.id))
}

// takeProfile takes what the store answered to a read or a write of the profile.
func (s *Session) takeProfile(p *stored.Profile, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return s.startOver()
	} else if err != nil {
		return err
	}
	s.with(func(d *device.Device) { d.SetProfile(p) })
	s.dropPhones(errNotPaired, func(c *client) bool { return player.PhoneOf(p, c.phone) == nil })
	s.keepFindable()
	return nil
}

func (s *Session) profile() (p *stored.Profile) {
	s.with(func(d *device.Device) { p = d.Profile() })
	return p
}

func (s *Session) occupant() *stored.Occupant { return player.Occupant(s.id, s.profile()) }

// forget deletes the profile and its imports. The client reconnects, and is given a new one.
func (s *Session) forget(ctx context.Context) error {
	for _, game := range s.profile().GetImports() {
		if err := s.host.Imports.Remove(ctx, game.GetId()); err != nil {
			return err
		}
	}
	if err := s.host.profiles.Forget(ctx, s.id); err != nil {
		return err
	}
	s.retired, s.forgotten = true, true
	return nil
}
