package screens

import (
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Variants]("variants", ui.InMenus, "The other games on this server.") }

// aboutBytes lets a full page of variants fit in a frame.
const aboutBytes = 80

// Variants lists every game but Dice Chess.
type Variants struct{}

// Page implements ui.Screen.
func (Variants) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("variants.title")}
	for _, variant := range c.Site.Variants {
		row := ui.Row{Key: variant.GetId(), Label: say("variant.name", variant.GetName()), Choose: ui.Open(Variant{ID: variant.GetId()})}
		if compiled, err := games.Compile(variant); err == nil && compiled.About != "" {
			row.Detail = say("variant.about", clip(compiled.About, aboutBytes))
		}
		p.Add(row)
	}
	return p
}
