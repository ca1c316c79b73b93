package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() { ui.Register[More]("more", ui.InMenus, "Everything that is not a way to play.") }

// More keeps the home screen short.
type More struct{}

// Page implements ui.Screen.
func (More) Page(c *ui.Context) ui.Page {
	return ui.Page{
		Title: say("more.title"),
		Rows: []ui.Row{
			ui.Entry("more.tutorial", ui.Open(Tutorial{})),
			ui.Entry("more.trainer", ui.Open(Trainer{})),
			variantsRow(c),
			ui.Entry("more.rules", ui.Open(Rules{})),
			ui.Entry("more.settings", ui.Open(Settings{})),
			ui.Entry("more.name", ui.Open(Name{})),
			ui.Entry("more.history", ui.Open(History{})),
			ui.Entry("more.leaders", ui.Open(Leaders{})),
			ui.Entry("more.account", ui.Open(Account{})),
			ui.Entry("more.forget", ui.Open(ConfirmForget{})),
			ui.Entry("more.about", ui.Open(About{})),
		},
	}
}
