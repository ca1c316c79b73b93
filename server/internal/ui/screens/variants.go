package screens

import (
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Variants]("variants", ui.InMenus, "The other games on this server.") }

// aboutBytes lets a full page of variants fit in a frame.
const aboutBytes = 80

// Variants lists every game but Dice Chess.
type Variants struct{}

// variantsRow leads to Variants.
func variantsRow(c *ui.Context) ui.Row {
	if len(c.Site.Games) > 0 {
		return ui.Entry("more.games", ui.Open(Variants{}))
	}
	return ui.Entry("more.variants", ui.Open(Variants{}))
}

// Page implements ui.Screen.
func (Variants) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("variants.title")}
	if len(c.Site.Games) > 0 {
		p.Title = say("variants.others")
	}
	for _, variant := range c.Site.Variants {
		row := ui.Row{Key: variant.GetId(), Label: say("variant.name", variant.GetName()), Choose: ui.Open(Variant{ID: variant.GetId()})}
		if rules, err := c.Site.Games.Rules(variant); err == nil && rules.About != "" {
			row.Detail = say("variant.about", clip(rules.About, aboutBytes))
		}
		p.Add(row)
	}
	return p
}
