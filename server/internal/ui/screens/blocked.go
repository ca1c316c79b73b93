package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Blocked]("blocked", ui.InMenus, "The players who are blocked, to unblock one.")
}

// Blocked lists the latest block first.
type Blocked struct{}

// Feed implements ui.Fed.
func (Blocked) Feed(*ui.Context) ui.Feed { return ui.RedactedProfile{} }

// Page implements ui.Screen.
func (Blocked) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("friends.blocked")}
	for _, other := range slices.Backward(c.Profile.GetBlocked()) {
		p.Add(ui.Row{Key: other.Player(), Label: listedName(other.GetName()), Choose: ui.Open(Person{other.Player()})})
	}
	if len(p.Rows) == 0 {
		p.Say(say("blocked.none"))
	}
	return p
}

func unblock(player string) ui.Action {
	return ui.Do(ui.Save{Change: func(p *stored.Profile) {
		p.Blocked = slices.DeleteFunc(p.Blocked, func(o *stored.Occupant) bool { return o.Player() == player })
	}})
}
