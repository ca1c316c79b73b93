package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[PickGame]("pick_game", ui.InMenus, "The game of a quick match or a tournament, where there are many.")
}

// PickGame chooses the game of the screen under it.
type PickGame struct{}

// gameOption is a screen on which the game is an option.
type gameOption interface {
	// withGame takes a variant's id, or none for Dice Chess.
	withGame(c *ui.Context, id string) ui.Screen
}

// pickFromList is for OK on a row that steps through the games. It is nil while stepping is enough.
func pickFromList(c *ui.Context) ui.Action {
	if len(c.Site.Variants) <= maxUngrouped {
		return nil
	}
	return ui.Open(PickGame{})
}

// Feed implements ui.Fed.
func (PickGame) Feed(c *ui.Context) ui.Feed {
	if !ui.Has[Quick](c.Stack) {
		return nil
	}
	return ui.Seekers{}
}

// Page implements ui.Screen.
func (PickGame) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("pick_game.title")}
	p.Add(ui.Row{Label: gameName(""), Value: waitingFor(c, nil), Choose: pickGame("")})
	listGroups(c, &p)
	return p
}

func pickGame(id string) ui.Action {
	return func(c *ui.Context) ui.Effect {
		_, depth := ui.Find[PickGame](c.Stack)
		c.Keep(depth)
		if screen, ok := c.Stack.Top().Screen.(gameOption); ok {
			return ui.Become(screen.withGame(c, id))(c)
		}
		return nil
	}
}

// waitingFor says how many people seek any of the games, to a player who is picking one for a quick match.
func waitingFor(c *ui.Context, variants ...*stored.Variant) text.Text {
	if !ui.Has[Quick](c.Stack) {
		return text.Text{}
	}
	people := 0
	for _, line := range ui.Read(c, ui.Seekers{}) {
		if slices.ContainsFunc(variants, func(v *stored.Variant) bool { return v.GetId() == line.GetVariant() }) {
			people += int(line.GetPeople())
		}
	}
	if people == 0 {
		return text.Text{}
	}
	return say("quick.waiting", people)
}
