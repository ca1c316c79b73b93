package session

import (
	"github.com/rollroom/rollroom/server/internal/cluster/presence"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

// activity is what a player's friends may know of one device.
type activity struct{ player, game string }

func activityOf(d *device.Device) activity { return activity{d.Viewer().Player, d.Playing()} }

// beacon keeps a session's activity on its node's roster.
type beacon struct {
	shown activity
	leave func() // nil while nothing is shown
}

func (b *beacon) show(roster *presence.Roster, now activity) {
	if now != b.shown {
		leave := roster.Enter(now.player, now.game)
		b.hide()
		*b = beacon{now, leave}
	}
}

func (b *beacon) hide() {
	if b.leave != nil {
		b.leave()
	}
	*b = beacon{}
}
