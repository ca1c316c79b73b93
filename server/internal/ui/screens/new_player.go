package screens

import (
	"strconv"

	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[NewPlayer]("new_player", ui.InMenus|ui.Private, "A name for a new player.") }

// NewPlayer creates a player once they have a name.
type NewPlayer struct{ Batch int }

// Page implements ui.Screen.
func (n NewPlayer) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("new_player.title")}
	p.Say(say("new_player.body"))
	p.Add(ui.Item("name.type", ui.Open(Keyboard{})))
	for i, name := range suggestedNames(c.Device+c.Player+strconv.Itoa(c.Others), n.Batch) {
		p.Add(ui.Row{Key: strconv.Itoa(i), Label: say("name.suggestion", name), Choose: ui.Do(ui.CreatePlayer{Name: name})})
	}
	p.Add(ui.Item("name.more", ui.Become(NewPlayer{n.Batch + 1})))
	return p
}
