package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Phone]("phone", ui.InMenus|ui.OverMatch, "A QR code that makes a phone a remote.")
}

// Phone offers a pairing while it is open.
type Phone struct{}

// Feed implements ui.Fed.
func (Phone) Feed(c *ui.Context) ui.Feed {
	if !ui.IsTop[Phone](c.Stack) {
		return nil
	}
	return ui.PairingSecret{}
}

// Page implements ui.Screen.
func (Phone) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("phone.title")}
	p.Say(say("phone.body"))
	if secret := ui.Read(c, ui.PairingSecret{}); secret != "" {
		p.Invitation = c.Invite("", "/?pair="+secret)
	}
	p.Add(ui.Item("phone.done", ui.Close))
	if slices.ContainsFunc(c.Phones, func(p *stored.Phone) bool { return p.GetExpiresUnixMs() > c.Now.UnixMilli() }) {
		p.Add(ui.Item("phone.revoke", ui.Do(ui.Unpair{})))
	}
	return p
}

// Paired says that a phone has used the secret on offer.
func Paired(c *ui.Context) {
	if ui.IsTop[Phone](c.Stack) {
		ui.Close(c)
		playOn(c)
	}
	c.Notify(say("notice.paired"))
}
