package screens

import (
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[ConfirmForget]("confirm_forget", ui.InMenus|ui.Private, "Asks before deleting the player's data.")
}

// ConfirmForget is the only way to delete a player.
type ConfirmForget struct{}

// Page implements ui.Screen.
func (ConfirmForget) Page(*ui.Context) ui.Page {
	return ui.Page{
		Title: say("confirm_forget.title"),
		Body:  []text.Text{say("confirm_forget.body"), say("confirm_forget.others")},
		Rows:  []ui.Row{ui.Item("confirm.no#forget", ui.Close), ui.Danger("confirm.yes#forget", ui.Do(ui.Forget{}))},
	}
}
