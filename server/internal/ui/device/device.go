// Package device is one viewer: it takes inputs from its sources of keys to its
// screens, and draws its views. It is pure. An input may return an effect for
// the caller to carry out.
package device

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
)

// Device is not safe for concurrent use.
type Device struct {
	c        ui.Context
	sources  sources
	feeds    []ui.Feed
	bookmark lastBookmark
}

// New returns a device on its home screen.
func New(viewer ui.Viewer, site *ui.Site, now time.Time) *Device {
	d := &Device{c: ui.Context{Viewer: viewer, Site: site, Now: now}}
	d.AddSource()
	d.Update(now, func(c *ui.Context) { c.Open(screens.Home{}) })
	return d
}

// Update changes the screens other than by an input.
func (d *Device) Update(now time.Time, change func(*ui.Context)) {
	d.c.Now = now
	change(&d.c)
	d.settle()
}

// settle passes on what the screens have done. Whatever may change them ends with it.
func (d *Device) settle() {
	changes := d.c.TakeChanges()
	if changes.Stack {
		d.sources.cancelOK(nil)
	}
	if changes.Looks {
		d.sources.mark(stage.SceneChanged)
		d.feeds = screens.AppendLobbyFeeds(&d.c, d.c.AppendFeeds(d.feeds[:0]))
	}
}

// Viewer returns who sits at the device.
func (d *Device) Viewer() ui.Viewer { return d.c.Viewer }

// SetViewer takes the viewer's records as they now stand in the store.
func (d *Device) SetViewer(viewer ui.Viewer, now time.Time) {
	d.Update(now, func(c *ui.Context) {
		before := c.Profile
		c.Viewer = viewer
		c.Follow()
		screens.Announce(c, before)
		c.Redraw()
	})
}

// Feeds returns the feeds that the open screens name. The slice is reused.
func (d *Device) Feeds() []ui.Feed { return d.feeds }

// Presence returns how the device attends a table.
func (d *Device) Presence() stage.Presence {
	settings := d.c.Profile.GetSettings()
	return stage.Presence{
		Attentive: d.c.Stack.OnBoard() && !d.Own().remote.Blurred(),
		AutoPlay:  settings.GetAutoPlay(),
		AutoRoll:  settings.GetAutoRoll(),
		TurnBoard: settings.GetTurnBoard(),
	}
}

// Own returns the source that every device has.
func (d *Device) Own() *Source { return d.sources[0] }

// AddSource returns a new source, which has yet to be sent a view.
func (d *Device) AddSource() *Source { return d.sources.add() }

// RemoveSource forgets a source other than the device's own.
func (d *Device) RemoveSource(s *Source) { d.sources.remove(s) }
