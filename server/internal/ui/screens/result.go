package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Result]("result", ui.OverMatch, "How the game ended, and what to do next.") }

// Result opens by itself once, and is the game's menu from then on.
type Result struct{}

// Key implements ui.KeyTaker. Right opens the phrases, as there is no room for another
// row. One that comes at once is from a thumb still playing the board.
func (Result) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	if key.Button != pb.Button_BUTTON_RIGHT || key.Repeat || c.Guarded() || !onSpeakingTerms(c) {
		return nil, false
	}
	c.Open(Phrases{})
	return nil, true
}

// Feed implements ui.Fed.
func (Result) Feed(c *ui.Context) ui.Feed { return gameTournament(c) }

// Page implements ui.Screen.
func (r Result) Page(c *ui.Context) ui.Page {
	if gameTournament(c) != nil {
		return tournamentResult(c)
	}
	g, side := c.Game, c.Game.Side()
	p := ui.Page{
		Title:  verdict(g),
		Prompt: say("prompt.result"),
		Back:   ui.GoHome,
		Start:  "result.board", // harmless to a player who is still pressing OK
	}
	if onSpeakingTerms(c) {
		p.Prompt = say("prompt.result#phrases")
	}
	p.Say(ending(g))
	if g.Scene.Points > 0 && g.Scene.Result.GetWinner() != games.Nobody {
		p.Say(say("result.points", say("points", g.Scene.Points)))
	}
	if side != games.Nobody {
		p.Say(r.ratingNews(g, side)...)
		p.Say(abortNews(c)...)
		p.Say(discountNews(c.Finished(g.Scene.ID))...)
		p.Say(ladderNews(c)...)
		p.Add(nextLevelRow(c)...)
		if !blocksOpponent(c) {
			p.Add(r.rematchRow(g, side)...)
		}
	}
	if said := phrasesSaid(c); len(said) > 0 { // there is room for one line
		p.Notice = said[len(said)-1]
	}
	if news := rematchNews(g); !news.IsZero() {
		p.Notice = news
	}
	if !g.IsYou(side) {
		side = games.Nobody
	}
	if g.Scene.Turn > 0 {
		p.Add(reviewRow(g.Scene.ID, side))
	}
	p.Add(searchRow(c)...)
	p.Add(ui.Item("result.board", ui.Close), ui.Item("result.home", ui.GoHome))
	p.Add(personRow(c, g.Scene.ID)...)
	return p
}

func (Result) ratingNews(g *ui.Game, side pb.Side) []text.Text {
	if !g.Scene.Setup.GetRated() || g.Scene.Settled == nil || g.Scene.Result.GetEnding() == pb.Ending_ENDING_ABORTED {
		return nil
	}
	change := g.Scene.Settled.GetWhiteChange()
	if side == games.Black {
		change = g.Scene.Settled.GetBlackChange()
	}
	return []text.Text{say("result.rating", int(g.Scene.Player(side).GetRating())+int(change), signed(change))}
}

// discountNews says why a rated game counted for little, if it did.
func discountNews(game *stored.Finished) []text.Text {
	switch game.GetDiscount() {
	case stored.Discount_DISCOUNT_SHORT_GAME:
		return []text.Text{say("result.discount.short")}
	case stored.Discount_DISCOUNT_NEW_OPPONENT:
		return []text.Text{say("result.discount.new_opponent")}
	case stored.Discount_DISCOUNT_REPEAT:
		return []text.Text{say("result.discount.repeat")}
	default:
		return nil
	}
}

func (Result) rematchRow(g *ui.Game, side pb.Side) []ui.Row {
	row := ui.Item("result.rematch", nil)
	switch seat := g.Scene.Seat(side); {
	case seat.May(stage.Rematch):
		row.Choose = ui.Order(stage.Command{Verb: stage.Offer, Kind: stage.Rematch})
	case g.Scene.Table.GetOffer().GetBy() == side && !hasLeft(g, games.Other(side)):
		row.Value = say("result.rematch.offered")
	case seat.Declined == stage.Rematch:
		row.Value = say("result.rematch.declined")
	default:
		return nil
	}
	return []ui.Row{row}
}

func hasLeft(g *ui.Game, side pb.Side) bool {
	return g.Mode() == pb.Mode_MODE_ONLINE && !g.Scene.Player(side).GetConnected()
}

// rematchNews says where a rematch stands, unless the row says it all.
func rematchNews(g *ui.Game) text.Text {
	offer, decliner, opponent := g.Scene.Table.GetOffer(), declinerOf(g, stage.Rematch), games.Other(g.Side())
	switch {
	case g.Scene.Rematch:
		return text.Text{}
	case g.IsYou(decliner):
		return say("notice.you_declined_rematch")
	case decliner != games.Nobody:
		return say("notice.rematch_declined", who(g, decliner))
	case !g.Seated() && offer != nil:
		return say("notice.rematch_offered", who(g, offer.GetBy()))
	case g.Seated() && hasLeft(g, opponent) && g.Scene.Player(opponent).GetName() != "" && g.Scene.Result.GetEnding() != pb.Ending_ENDING_ABANDONED:
		return say("notice.opponent_left", who(g, opponent))
	default:
		return text.Text{}
	}
}

// followResult opens the Result when a match ends.
func followResult(c *ui.Context) {
	switch g := c.Game; {
	case g.Scene.Result == nil:
		g.ResultShown = false
		if ui.Has[Result](c.Stack) { // the store lost the end of the game
			c.Uncover()
		}
	case !g.ResultShown && lessonOf(g) == nil && !ui.Has[Channel](c.Stack) && c.Stack.Depth(ui.UnderWatched) < 0:
		g.ResultShown = true
		c.Uncover()
		ui.Become(Board{})(c) // a spectator who was looking back returns
		c.Interrupt(Result{})
	}
}
