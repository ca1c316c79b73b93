package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const confirmForgetName = "confirm_forget"

func init() {
	ui.Register[ConfirmForget](confirmForgetName, ui.InMenus|ui.Private, "Asks before deleting the player's data.")
}

// ConfirmForget is the only way to delete a player.
type ConfirmForget struct {
	Done int // 1 once the player is deleted, after which the client reconnects
}

// Follow implements ui.Follower. It keeps whoever plays next from being asked.
func (f ConfirmForget) Follow(c *ui.Context) {
	if f.Done == 1 {
		ui.GoHome(c)
	}
}

// AskedToForget reports whether a bookmark is that of a player who was deleting their data.
func AskedToForget(bookmark *stored.Bookmark) bool {
	return slices.ContainsFunc(bookmark.GetLayers(), func(l *stored.Layer) bool { return l.GetName() == confirmForgetName })
}

// Page implements ui.Screen.
func (ConfirmForget) Page(*ui.Context) ui.Page {
	forget := ui.Do(ui.Forget{}).Then(ui.Become(ConfirmForget{Done: 1}))
	return ui.Page{
		Title: say("confirm_forget.title"),
		Body:  []text.Text{say("confirm_forget.body"), say("confirm_forget.others")},
		Rows:  []ui.Row{ui.Item("confirm.no#forget", ui.Close), ui.Danger("confirm.yes#forget", forget)},
	}
}
