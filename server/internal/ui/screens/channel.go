package screens

import (
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Channel]("channel", ui.InMenus|ui.UnderBoard, "Rollroom TV, between two of its games.")
}

// Channel brings on one live game after another.
type Channel struct{}

// Feed implements ui.Fed.
func (Channel) Feed(*ui.Context) ui.Feed { return ui.BestGame{} }

// Page implements ui.Screen.
func (Channel) Page(*ui.Context) ui.Page {
	return ui.Page{
		Title: say("channel.title"),
		Body:  []text.Text{say("channel.waiting")},
		Rows:  []ui.Row{ui.Item("channel.leave", ui.GoHome)},
	}
}
