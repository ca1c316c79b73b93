package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Account]("account", ui.InMenus, "The device's players, and the player's devices.")
}

// Account leads to everything about who plays where. A paired phone can see it, so
// a row that gives anything away must lead to a screen that is ui.Private.
type Account struct{}

// Page implements ui.Screen.
func (Account) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("account.title"), Picture: c.Picture()}
	p.Say(say("home.greeting", c.Profile.GetName()))
	p.Add(ui.Entry("account.picture", ui.Open(Picture{})))
	if c.Profile.GetAccount() { // which is on whatever device signs in
		p.Add(ui.Entry("account.carry", ui.Open(Carry{})))
	} else {
		p.Add(
			ui.Entry("account.add", ui.Open(AddPlayer{})),
			ui.Entry("account.link", ui.Open(LinkOffer{})),
			ui.Entry("account.devices", ui.Open(Devices{})),
			ui.Entry("account.recovery", ui.Open(RecoveryCode{})),
		)
	}
	p.Add(ui.Entry("account.download", ui.Open(Download{})))
	if c.Others > 0 {
		p.Add(ui.Entry("account.leave", ui.Open(Devices{}).Focusing(c.Device)))
	}
	return p
}
