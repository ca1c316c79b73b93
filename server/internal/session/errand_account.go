package session

import (
	"context"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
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
	if err := (phones{e.s}).reload(ctx); err != nil {
		return err
	}
	return e.save(ctx, func(p *stored.Profile) { p.Phones = nil }) // which a node of release 1 would honour
}

// forget deletes the player. The client reconnects, and finds another of the device's players or a new one.
func (e errand) forget(ctx context.Context) error {
	if err := e.s.host.Accounts.Departures.Delete(ctx, e.s.viewer().Player); err != nil {
		return err
	}
	e.s.retired, e.s.farewell = true, errNewPlayer
	return nil
}

// maxCarried is how many players' histories one account can take over.
const maxCarried = 10

var (
	errNoAccount = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.no_account")
	errCarried   = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.carried_enough", maxCarried)
)

// carry has one of the device's own players pass into the account that is signed in.
func (e errand) carry(ctx context.Context, guest string) error {
	host, viewer := e.s.host, e.s.viewer()
	switch {
	case !viewer.Profile.GetAccount():
		return errNoAccount
	case len(viewer.Profile.GetFormerIds()) >= maxCarried:
		return errCarried
	}
	if found, err := (guests{e.s}).find(ctx); err != nil {
		return err
	} else if !slices.ContainsFunc(found, func(g ui.Guest) bool { return g.Player() == guest }) {
		return player.ErrNotHere
	}
	if err := host.Accounts.Departures.Carry(ctx, guest, viewer.Player); err != nil {
		return err
	}
	return e.save(ctx, func(*stored.Profile) {})
}
