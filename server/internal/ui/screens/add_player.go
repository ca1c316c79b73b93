package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[AddPlayer]("add_player", ui.InMenus|ui.Private, "The ways to add a player to this device.")
}

// AddPlayer leads to a new player, or to one from elsewhere.
type AddPlayer struct{}

// Page implements ui.Screen.
func (AddPlayer) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("add_player.title")}
	if c.Others+1 >= stored.MaxPlayers {
		p.Say(say("refusal.house_full"))
		return p
	}
	p.Add(
		ui.Entry("add_player.new", ui.Open(NewPlayer{})),
		ui.Entry("add_player.link", ui.Open(EnterLink{})),
		ui.Entry("add_player.recover", ui.Open(EnterRecovery{})),
	)
	return p
}
