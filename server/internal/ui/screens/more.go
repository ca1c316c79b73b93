package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() { ui.Register[More]("more", ui.InMenus, "The player's own games, settings and data.") }

// More has all that is about the player and the device.
type More struct{}

// moreRow leads to More.
func moreRow(c *ui.Context) ui.Row {
	row := ui.Entry("home.more", ui.Open(More{}))
	if c.Others > 0 {
		row.Detail = say("home.more.detail#shared")
	}
	return row
}

// Page implements ui.Screen.
func (More) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("more.title"), Picture: c.Picture()}
	p.Say(say("home.greeting", c.Profile.GetName()))
	if c.Others > 0 {
		p.Add(ui.Entry("home.switch", ui.Open(WhoIsPlaying{})))
	}
	p.Add(
		ui.Entry("more.history", ui.Open(History{})),
		ui.Entry("more.trainer", ui.Open(Trainer{})),
		ui.Entry("more.settings", ui.Open(Settings{})),
		ui.Entry("more.name", ui.Open(Name{})),
		ui.Entry("more.account", ui.Open(Account{})),
		ui.Entry("more.forget", ui.Open(ConfirmForget{})),
	)
	return p
}
