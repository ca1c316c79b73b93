package screens

import (
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Offer]("offer", ui.OverMatch, "A draw, a double or a rematch, to be answered.")
}

// Offer opens by itself with no row focused, so that no run of OKs can answer it.
type Offer struct {
	Kind string // tells one offer from the next, so that an answer cannot cross
}

// Key implements ui.KeyTaker. An arrow that comes at once is from a thumb still
// playing the board, so it keeps OK guarded for longer.
func (Offer) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	if key.IsArrow() && c.Guarded() {
		c.Stack.Top().OpenedAt = c.Now
	}
	return nil, false
}

// Page implements ui.Screen.
func (Offer) Page(c *ui.Context) ui.Page {
	g, offer := c.Game, c.Game.Scene.Table.GetOffer()
	accept := ui.Order(stage.Command{Verb: stage.Accept, Kind: offer.GetKind()})
	decline := ui.Order(stage.Command{Verb: stage.Decline, Kind: offer.GetKind()})
	p := ui.Page{Start: ui.NoRow, Prompt: say("prompt.offer#declines"), Back: decline}
	p.Add(ui.Item("offer.accept", accept), ui.Item("offer.decline", decline))
	switch by := who(g, offer.GetBy()); offer.GetKind() {
	case stage.Double:
		p.Title = say("offer.double", by)
		p.Say(say("offer.double.body", 2*g.Scene.Points, say("points", g.Scene.Points)))
		p.Back, p.Prompt = ui.Open(Menu{}), say("prompt.offer#double") // as declining loses the game
	case stage.Rematch:
		p.Title = say("offer.rematch", by)
		p.Say(say("offer.rematch.body"))
		if g.Scene.Setup.GetRated() {
			p.Say(say("offer.rematch.unrated"))
		}
	default:
		p.Title = say("offer.draw", by)
	}
	if side := g.Side(); side != games.Nobody && g.Scene.Seat(side).Claim {
		p.Notice = say("notice.claim#in_offer", who(g, games.Other(side)))
		p.Add(claimItem())
	}
	p.Say(deadline(c)...)
	return p
}

// followOffer keeps an Offer open for just as long as the viewer has one to answer.
func followOffer(c *ui.Context) {
	var asked Offer
	if g, offer := c.Game, c.Game.Scene.Table.GetOffer(); offer != nil && !g.Reviewing() && g.Holds(games.Other(offer.GetBy())) {
		if offer.GetKind() != stage.Rematch || !blocksOpponent(c) {
			asked.Kind = offer.GetKind().String()
		}
	}
	if open, depth := ui.Find[Offer](c.Stack); depth >= 0 && (asked.Kind == "" || open != asked) {
		c.Keep(depth)
	}
	if asked.Kind != "" && !ui.Has[Offer](c.Stack) {
		c.Interrupt(asked)
	}
}
