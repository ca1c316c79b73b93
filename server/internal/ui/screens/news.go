package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// Announce tells a player in the menus what someone else has just changed in their profile.
func Announce(c *ui.Context, before *stored.Profile) {
	if c.Game != nil {
		return
	}
	was, is := before.GetInvite(), c.Profile.GetInvite()
	switch {
	case is != nil && is.GetGame() != was.GetGame() && !ui.IsTop[Home](c.Stack):
		c.Notify(say("notice.invited", clip(is.GetFrom(), nameBytes)))
	case is == nil && was.GetExpiresUnixMs() > c.Now.UnixMilli() && c.Profile.GetGame() != was.GetGame():
		c.Notify(say("notice.invitation_withdrawn", clip(was.GetFrom(), nameBytes)))
	case importArrived(before, c.Profile) && !ui.IsTop[Import](c.Stack):
		c.Notify(say("notice.imported"))
	}
}
