package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Finished]("finished", ui.InMenus, "One finished game, with a link to its record.")
}

// Finished is a game in the player's history.
type Finished struct{ Game string }

// Page implements ui.Screen.
func (f Finished) Page(c *ui.Context) ui.Page {
	game := c.Finished(f.Game)
	if game == nil {
		return ui.Page{Title: whyNoGame(c)}
	}
	p := ui.Page{Title: outcome(game, nameBytes), Invitation: c.Invite("", "/games/"+f.Game)}
	p.Say(cause(game.GetResult(), royalOf(game)))
	p.Add(reviewRow(f.Game, game.GetSide()))
	if game.GetVariant() != "" {
		p.Say(say("finished.variant_record", game.GetVariant()))
	} else {
		p.Say(say("finished.record"))
	}
	if game.GetMode() == pb.Mode_MODE_ONLINE && game.GetOpponent().Player() != "" {
		p.Add(ui.Item("finished.invite", ui.Open(NewGame{After: f.Game})))
	}
	p.Add(personRow(c, f.Game)...)
	p.Add(ui.Item("finished.done", ui.Close))
	return p
}

func reviewRow(game string, subject pb.Side) ui.Row {
	return ui.Item("review.open", ui.Do(ui.Review{Game: game, Subject: subject, Resume: true}))
}
