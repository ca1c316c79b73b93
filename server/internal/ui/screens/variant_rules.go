package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens/rulebook"
)

func init() {
	ui.Register[VariantRules]("variant_rules", ui.InMenus|overGame, "A game's rules, worded from its definition, and then its pieces.")
}

// VariantRules is about the game that is showing, or else the one whose screen is open. It turns its pages with Left and Right.
type VariantRules struct{ At int }

// Page implements ui.Screen.
func (r VariantRules) Page(c *ui.Context) ui.Page {
	variant, black := chosenVariant(c), false
	if c.Game != nil {
		variant, black = c.Game.Scene.Setup.GetVariant(), c.Game.UpsideDown()
	}
	rules, err := c.Site.Games.Rules(variant)
	if variant == nil || err != nil {
		return ui.Page{Title: say("variant.gone")}
	}
	pages := rulebook.Pages(rules, c.Site.Games.Outline(variant))
	count := len(pages) + len(rules.Pieces)
	at := r.At % count
	p := ui.Page{Number: &pb.Page{Number: uint32(at + 1), Count: uint32(count)}, Prompt: say("prompt.pages")}
	row := ui.Item("rules.next", nil)
	switch at {
	case len(pages) - 1:
		row.Label = say("variant.pieces")
	case count - 1:
		row = ui.Item("rules.done", ui.Close)
	}
	row.Step = func(by int) ui.Action { return ui.Become(VariantRules{ui.Move(at, by, count, true)}) }
	p.Add(row)

	if at >= len(pages) {
		letter := rules.Pieces[at-len(pages)].Letter
		if black {
			letter += 'a' - 'A'
		}
		p.Title, p.Guide = say("pieces.title"), guideTo(c, variant, letter, black)
		return p
	}
	p.Title, p.Body = pages[at].Title, pages[at].Sentences
	if c.Game == nil {
		showStart(c, &p, func(int) *stored.Variant { return variant })
	}
	return p
}
