package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Explore]("explore", ui.InMenus, "The ways to learn, and what there is beyond a single game of Dice Chess.")
}

// Explore has the ways to learn, then the other games, then the rest of the server.
type Explore struct {
	Tournament string // the id of the one that Home named, on which the list of tournaments opens
}

// Page implements ui.Screen.
func (e Explore) Page(c *ui.Context) ui.Page {
	return ui.Page{
		Title: say("explore.title"),
		Rows: []ui.Row{
			ui.Entry("more.tutorial", ui.Open(Tutorial{})),
			ui.Entry("more.rules", ui.Open(Rules{})),
			variantsRow(c),
			ui.Entry("home.tournaments", ui.Open(Tournaments{}).Focusing(e.Tournament)),
			ui.Entry("more.leaders", ui.Open(Leaders{})),
			ui.Entry("home.watch", ui.Open(Watch{})),
			ui.Entry("more.about", ui.Open(About{})),
		},
	}
}
