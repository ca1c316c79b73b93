package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Worst]("worst", ui.OverReview, "The turns that gave most away.") }

const worstListed = 5

// Worst waits until every turn has been analysed.
type Worst struct{}

// Page implements ui.Screen.
func (Worst) Page(c *ui.Context) ui.Page {
	study := c.Game.Scene.Study
	turns := slices.DeleteFunc(slices.Clone(study.Turns), func(t review.TurnNote) bool { return t.Loss < review.NoticeableLoss })
	slices.SortStableFunc(turns, func(a, b review.TurnNote) int { return b.Loss - a.Loss })
	p := ui.Page{Title: say("worst.title")}
	switch {
	case !study.Analysed:
		p.Say(say("worst.waiting"))
	case len(turns) == 0:
		p.Say(say("worst.none"))
	default:
		p.Say(say("worst.body"))
		for _, turn := range turns[:min(len(turns), worstListed)] {
			p.Add(turnRow(turn, say("worst.loss", turn.Loss)))
		}
	}
	return p
}

func worstRow() ui.Row { return ui.Item("menu.worst", ui.Open(Worst{})) }
