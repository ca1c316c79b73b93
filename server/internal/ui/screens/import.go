package screens

import (
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Import]("import", ui.InMenus, "One imported game.") }

// Import reviews or deletes an imported game.
type Import struct{ ID string }

// Page implements ui.Screen.
func (i Import) Page(c *ui.Context) ui.Page {
	game := importOf(c.Profile, i.ID)
	if game == nil {
		return ui.Page{Title: say("import.gone")}
	}
	return ui.Page{
		Title: versus(game.GetWhite(), game.GetBlack()),
		Body:  []text.Text{say("import.body")},
		Rows:  []ui.Row{reviewRow(i.ID, games.Nobody), ui.Item("import.delete", ui.Do(ui.DeleteImport{ID: i.ID}).Then(ui.Close))},
	}
}

func importOf(profile *stored.Profile, id string) *stored.Import {
	for _, game := range profile.GetImports() {
		if game.GetId() == id {
			return game
		}
	}
	return nil
}
