package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Variant]("variant", ui.InMenus, "The ways to play one of those games.") }

// Variant makes the screens over it start its game in place of Dice Chess.
type Variant struct{ ID string }

// Page implements ui.Screen.
func (v Variant) Page(c *ui.Context) ui.Page {
	variant := c.Site.Variants.Find(v.ID)
	rules, err := c.Site.Games.Rules(variant)
	if variant == nil || err != nil {
		return ui.Page{Title: say("variant.gone")}
	}
	p := ui.Page{Title: say("variant.name", variant.GetName())}
	if rules.About != "" {
		p.Say(say("variant.about", rules.About))
	}
	p.Add(
		ui.Entry("variant.bot", ui.Open(Bots{})),
		ui.Entry("variant.friend", ui.Open(NewGame{})),
		ui.Entry("variant.hot_seat", twoOnOneRemote(c, variant)),
		ui.Entry("variant.rules", ui.Open(VariantRules{})),
		ui.Entry("variant.pieces", ui.Open(Pieces{})),
		ui.Entry("variant.quick", ui.Open(Quick{v.ID})),
	)
	showStart(c, &p, func(int) *stored.Variant { return variant })
	return p
}

// chosenVariant returns the variant whose screen is open, or nil for Dice Chess.
func chosenVariant(c *ui.Context) *stored.Variant {
	screen, _ := ui.Find[Variant](c.Stack)
	return c.Site.Variants.Find(screen.ID)
}

func withVariant(setup *stored.Setup, variant *stored.Variant) *stored.Setup {
	setup.Variant, setup.Doubling = variant, setup.GetDoubling() && variant == nil
	return setup
}
