package screens

import (
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Summary]("summary", ui.OverReview, "The score of a review.") }

// Summary counts the first guess at each turn.
type Summary struct{}

// Page implements ui.Screen.
func (Summary) Page(c *ui.Context) ui.Page {
	turns := c.Game.Scene.Study.Turns
	var guessed, right int
	for _, turn := range turns {
		if turn.Verdict != review.NotGuessed {
			guessed++
		}
		if turn.Verdict == review.Right || turn.Verdict == review.Better {
			right++
		}
	}
	p := ui.Page{Title: say("summary.score", right, guessed)}
	if guessed == 0 {
		p.Title = say("summary.none")
	}
	p.Say(say("summary.body", guessed, len(turns)))
	p.Add(ui.Item("summary.board", playOn), luckRow(c.Game), worstRow(), switchRow(c.Game))
	if current := c.Profile.GetReview(); guessed > 0 && current.GetGame() == c.Game.Scene.ID && current.GetOf() != "" {
		p.Add(ui.Item("summary.again", ui.Do(ui.Review{Game: current.GetOf(), Subject: c.Game.Scene.Study.Subject})))
	}
	p.Add(ui.Item("summary.home", ui.GoHome))
	return p
}

func switchRow(g *ui.Game) ui.Row {
	other := text.Side(games.Other(g.Scene.Study.Subject))
	return ui.Row{Label: say("menu.switch", other), Choose: orderAndPlayOn(stage.Command{Verb: stage.Switch})}
}
