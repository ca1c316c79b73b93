package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[LinkOffer]("link_offer", ui.InMenus|ui.Private, "A code and a QR code that add the player to another device.")
}

// LinkOffer offers the player to another device while it is open.
type LinkOffer struct{}

func hasMostDevices(c *ui.Context) bool { return len(c.Profile.GetDevices()) >= stored.MaxDevices }

// Feed implements ui.Fed.
func (LinkOffer) Feed(c *ui.Context) ui.Feed {
	if hasMostDevices(c) || c.Profile.GetAccount() {
		return nil
	}
	return ui.LinkCode{}
}

// Page implements ui.Screen.
func (LinkOffer) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("link_offer.title"), Rows: []ui.Row{ui.Item("link_offer.cancel", ui.Close)}}
	switch code, shownOn := ui.Read(c, ui.LinkCode{}), c.Profile.GetLinkOffer().GetShownOn(); {
	case hasMostDevices(c):
		p.Say(say("refusal.devices_full"))
	case code != "":
		p.Title, p.Invitation = say("link_offer.code", grouped(code)), c.Invite("", "/?link="+code)
		p.Say(say("link_offer.body"))
	case shownOn != "" && shownOn != c.Device:
		p.Say(say("link_offer.elsewhere", deviceNumber(shownOn)))
	}
	return p
}

// Follow implements ui.Follower.
func (LinkOffer) Follow(c *ui.Context) {
	if asker := askingDevice(c); asker != "" && ui.IsTop[LinkOffer](c.Stack) {
		c.Interrupt(ConfirmLink{asker})
	}
}

// askingDevice returns the one that has entered this device's code and waits, if any does.
func askingDevice(c *ui.Context) string {
	if offer := c.Profile.GetLinkOffer(); offer.GetShownOn() == c.Device && offer.GetExpiresUnixMs() > c.Now.UnixMilli() {
		return offer.GetAsker()
	}
	return ""
}
