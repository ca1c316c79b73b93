package screens

import (
	"slices"
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Variants]("variants", ui.InMenus, "The other games on this server, or their groups if there are many.")
	ui.Register[VariantGroup]("variant_group", ui.InMenus, "The games of one group.")
}

const (
	// aboutBytes lets a full page of variants fit in a frame.
	aboutBytes = 80
	// maxUngrouped is the most games that make one list.
	maxUngrouped = 2 * ui.RowsPerPage
	// addedGroup has the games that are written in Go.
	addedGroup = "added"
)

var variantGroups = append(fairy.Groups(), addedGroup)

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
	if len(c.Site.Variants) > maxUngrouped {
		listGroups(c, &p)
	} else {
		listGames(c, &p, c.Site.Variants)
	}
	return p
}

// VariantGroup lists some of many games.
type VariantGroup struct{ Group string }

// Page implements ui.Screen.
func (g VariantGroup) Page(c *ui.Context) ui.Page {
	members := byGroup(c)[g.Group]
	if len(members) == 0 {
		return ui.Page{Title: say("variant.gone")}
	}
	p := ui.Page{Title: say("group." + g.Group)}
	listGames(c, &p, members)
	return p
}

func byGroup(c *ui.Context) map[string][]*stored.Variant {
	groups := map[string][]*stored.Variant{}
	for _, variant := range c.Site.Variants {
		group := addedGroup
		if outline := c.Site.Games.Outline(variant); outline != nil {
			group = outline.Group
		}
		groups[group] = append(groups[group], variant)
	}
	return groups
}

// listGroups adds a row for each group that has games, with a picture of its first.
func listGroups(c *ui.Context, p *ui.Page) {
	groups, firsts := byGroup(c), make([]*stored.Variant, len(p.Rows))
	for _, group := range variantGroups {
		if members := groups[group]; len(members) > 0 {
			row := ui.Entry("group."+group, ui.Open(VariantGroup{group}))
			if row.Value = waitingFor(c, members...); row.Value.IsZero() {
				row.Value = say("variants.size", len(members))
			}
			p.Add(row)
			firsts = append(firsts, members[0])
		}
	}
	showStart(c, p, func(row int) *stored.Variant { return firsts[row] })
}

func listGames(c *ui.Context, p *ui.Page, variants []*stored.Variant) {
	for _, variant := range variants {
		row := ui.Row{Key: variant.GetId(), Label: say("variant.name", variant.GetName()), Detail: gistOf(c, variant), Choose: ui.Open(Variant{ID: variant.GetId()})}
		if ui.Has[PickGame](c.Stack) {
			row.Value, row.Choose = waitingFor(c, variant), pickGame(variant.GetId())
		}
		p.Add(row)
	}
	showStart(c, p, func(row int) *stored.Variant { return variants[row] })
}

// gistOf is a game's description, or the start of a long one, or else a few words made from its rules.
func gistOf(c *ui.Context, variant *stored.Variant) text.Text {
	rules, err := c.Site.Games.Rules(variant)
	outline := c.Site.Games.Outline(variant)
	switch {
	case err != nil:
		return text.Text{}
	case len(rules.About) > aboutBytes && strings.Contains(rules.About[:aboutBytes], ". "):
		return say("variant.about", rules.About[:strings.Index(rules.About, ". ")+1])
	case rules.About != "":
		return say("variant.about", clip(rules.About, aboutBytes))
	case outline != nil:
		return say("variants.gist", rules.Files, rules.Ranks, say("aim."+aimOf(&outline.Rules)))
	default:
		return text.Text{}
	}
}

// aimOf names the way to win that sets a game apart.
func aimOf(rules *fairy.Rules) string {
	royal := rules.Royal != fairy.Sides[byte]{}
	switch {
	case rules.Goal.Count > 0:
		return "goal"
	case rules.LineUp.Result == fairy.Won:
		return "line"
	case rules.LineUp.Count > 0:
		return "other"
	case rules.Checks != fairy.Sides[int]{}:
		return "checks"
	case rules.Extinction.Result == fairy.Won:
		return "give"
	case rules.Extinction.Result == fairy.Lost || royal && !rules.MateWins:
		return "take"
	case royal && rules.Results.Checkmate == fairy.Lost:
		return "mate"
	case rules.Results.Stalemate == fairy.Lost:
		return "block"
	default:
		return "other"
	}
}

// showStart gives the focused row the starting board of its game, if that is a fairy game.
func showStart(c *ui.Context, p *ui.Page, gameOf func(row int) *stored.Variant) {
	if len(p.Rows) == 0 {
		return
	}
	at := max(slices.IndexFunc(p.Rows, func(row ui.Row) bool { return row.ID() == c.Stack.Top().Row }), 0)
	if outline := c.Site.Games.Outline(gameOf(at)); outline != nil {
		p.Rows[at].Board = stage.SmallBoard(outline.Board, nil)
	}
}
