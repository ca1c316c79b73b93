package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() { ui.Register[Quick]("quick", ui.InMenus, "The clocks of a quick match.") }

// Quick starts the search for a rated game.
type Quick struct{}

// Page implements ui.Screen.
func (Quick) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("quick.title")}
	p.Say(say("quick.rating", ratingText(c.Profile.GetRating())))
	for _, control := range timeControls {
		row := ui.Row{
			Label:  say("quick.*", control.GetInitialSeconds()/60).Member(controlName(control)),
			Value:  controlText(control),
			Detail: say("quick.detail", control.GetIncrementSeconds()),
			Choose: askFirst(c.Profile.GetGame() != "", endSavedGame, ui.Open(Seeking{Control: controlName(control)})),
		}
		if p.Add(row); control == usualControl {
			p.Start = row.ID()
		}
	}
	return p
}
