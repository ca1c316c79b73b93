package session

import (
	"context"
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

// save changes the profile, and leaves the screens as they are.
func (e errand) save(ctx context.Context, change func(*stored.Profile)) error {
	var bookmark []byte
	e.s.with(func(d *device.Device) { bookmark = d.Bookmark() })
	return e.s.save(ctx, e.seq, bookmark, change)
}

func (e errand) deleteImport(ctx context.Context, id string) error {
	is := func(i *stored.Import) bool { return i.GetId() == id }
	if !slices.ContainsFunc(e.s.viewer().Profile.GetImports(), is) {
		return errNoRecord
	}
	if err := e.s.host.Imports.Remove(ctx, id); err != nil {
		return err
	}
	return e.save(ctx, func(p *stored.Profile) { p.Imports = slices.DeleteFunc(p.Imports, is) })
}

func (e errand) unpair(ctx context.Context) error {
	if _, err := e.s.host.Devices.Update(ctx, e.s.id, func(record *stored.Device) { record.Phones = nil }); err != nil {
		return err
	}
	if err := e.s.reloadPhones(ctx); err != nil {
		return err
	}
	return e.save(ctx, func(p *stored.Profile) { p.Phones = nil }) // which a node of release 1 would honour
}

// forget deletes the player, their imports and the device. The client reconnects, and starts afresh.
func (e errand) forget(ctx context.Context) error {
	s, viewer := e.s, e.s.viewer()
	for _, game := range viewer.Profile.GetImports() {
		if err := s.host.Imports.Remove(ctx, game.GetId()); err != nil {
			return err
		}
	}
	if err := s.host.Devices.Forget(ctx, s.id, viewer.Player); err != nil {
		return err
	}
	s.retired, s.forgotten = true, true
	return nil
}
