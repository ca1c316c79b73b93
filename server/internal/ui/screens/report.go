package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Report]("report", ui.InMenus|ui.OverMatch, "The reasons for which a player can be reported to the operator.")
}

// Report has a row for each reason. There is no free text.
type Report struct {
	Of string // as in Person
}

var reportReasons = []string{"name", "cheating", "stalling", "pestering"}

// Page implements ui.Screen. The focus starts on the row that sends nothing.
func (r Report) Page(c *ui.Context) ui.Page {
	other, known := acquaintanceOf(c, r.Of)
	if !known {
		return ui.Page{Title: say("person.gone")}
	}
	p := ui.Page{Title: say("report.title", clip(other.name, nameBytes))}
	p.Say(say("report.body"))
	p.Add(ui.Item("report.cancel", ui.Close))
	for _, reason := range reportReasons {
		report := ui.Report{Player: other.player, Name: other.name, Game: lastGameWith(c, other), Reason: reason}
		p.Add(ui.Danger("report.reason."+reason, ui.Do(report).Then(thankReporter)))
	}
	return p
}

func thankReporter(c *ui.Context) ui.Effect {
	c.Notify(say("notice.reported"))
	return ui.Close(c)
}

// lastGameWith returns the game in which the viewer met someone, or else the last that the two played.
func lastGameWith(c *ui.Context, other acquaintance) string {
	if other.game != "" {
		return other.game
	}
	for _, game := range c.Profile.GetHistory() {
		if game.GetOpponent().Player() == other.player {
			return game.GetGame()
		}
	}
	return ""
}
