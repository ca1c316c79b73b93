package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[SeatsTaken]("seats_taken", ui.InMenus, "Offers to watch a game that is full.")
}

// SeatsTaken follows a join that came too late.
type SeatsTaken struct{ Code string }

// Page implements ui.Screen.
func (s SeatsTaken) Page(*ui.Context) ui.Page {
	return ui.Page{
		Title: say("seats_taken.title"),
		Rows:  []ui.Row{ui.Item("seats_taken.watch", ui.Do(ui.Watch{Game: s.Code})), ui.Item("seats_taken.home", ui.GoHome)},
	}
}
