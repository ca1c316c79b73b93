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
	if c.Profile.GetAccount() {
		p.Add(ui.Entry("account.carry", ui.Open(Carry{})))
	}
	p.Add(ui.Entry("account.download", ui.Open(Download{})))
	return p
}
