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
		Body:  []text.Text{importDetail(c, game), say("import.body")},
		Rows:  []ui.Row{reviewRow(i.ID, games.Nobody), ui.Item("import.delete", ui.Do(ui.DeleteImport{ID: i.ID}).Then(ui.Close))},
	}
}

// importDetail tells a game's result and how long ago it came, which release 1 did not note.
func importDetail(c *ui.Context, game *stored.Import) text.Text {
	if game.GetSentUnixMs() == 0 {
		return say("trainer.imported")
	}
	switch when := ago(c, game.GetSentUnixMs()); game.GetResult() {
	case "1-0":
		return say("import.white_won", when)
	case "0-1":
		return say("import.black_won", when)
	case "1/2-1/2":
		return say("import.drawn", when)
	default:
		return say("import.no_result", when)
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
