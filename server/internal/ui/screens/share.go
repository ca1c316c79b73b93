package screens

import (
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Share]("share", overGame, "A code and a link for spectators.") }

// Share hands out only what cannot take a seat.
type Share struct{}

// Page implements ui.Screen.
func (Share) Page(c *ui.Context) ui.Page {
	return ui.Page{
		Title:      say("share.title"),
		Body:       []text.Text{say("share.body")},
		Invitation: c.Invite(c.Game.Scene.SpectatorCode(), "/?watch="+c.Game.Scene.ID),
		Rows:       []ui.Row{ui.Item("share.done", ui.Close)},
	}
}
