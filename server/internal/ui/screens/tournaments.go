package screens

import (
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Tournaments]("tournaments", ui.InMenus, "The public tournaments and the player's own.")
}

// Tournaments lists them under the ways to host one or to enter by a code.
type Tournaments struct{}

// Feed implements ui.Fed.
func (Tournaments) Feed(c *ui.Context) ui.Feed {
	if !ui.IsTop[Tournaments](c.Stack) {
		return nil
	}
	return ui.Tournaments{}
}

// Page implements ui.Screen.
func (Tournaments) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("tournaments.title")}
	p.Add(ui.Entry("tournaments.host", ui.Open(HostTournament{})), ui.Entry("tournaments.code", ui.Open(JoinCode{})))
	listed := ui.Read(c, ui.Tournaments{})
	if len(listed) == 0 {
		p.Say(say("tournaments.none"))
	}
	for _, t := range listed {
		p.Add(ui.Row{Key: t.GetId(), Label: tournamentName(t, plottedNameBytes), Detail: timing(c, t), Choose: ui.Open(Tournament{t.GetId()})})
	}
	return p
}
