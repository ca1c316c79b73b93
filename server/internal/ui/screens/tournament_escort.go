package screens

import (
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// ShowTournament puts a tournament's front page in place of whatever is showing, for an input that asked for it.
func ShowTournament(c *ui.Context, id string) {
	c.Keep(1)
	c.Open(Tournament{id})
}

// BringTournament does so unasked, and opens the standings or the bracket of one that is under way.
func BringTournament(c *ui.Context, h *stored.TournamentHead) {
	c.Keep(1)
	c.Interrupt(Tournament{h.GetId()})
	switch {
	case !isRunning(h):
	case isKnockout(h):
		c.Interrupt(Bracket{})
	default:
		c.Interrupt(Standings{})
	}
}

// AttendsTo reports whether the viewer has a tournament's own screens, or the result of one of its games, in front of them.
func AttendsTo(c *ui.Context, id string) bool {
	if c.Game != nil {
		return c.Game.Scene.Setup.GetTournament() == id && ui.IsTop[Result](c.Stack) && c.Stack.Top().Unasked
	}
	front, _ := ui.Find[Tournament](c.Stack)
	return front.ID == id
}

// AppendFeeds implements ui.MultiplyFed. Home is under every screen, so an entrant is fetched from any.
func (Home) AppendFeeds(c *ui.Context, feeds []ui.Feed) []ui.Feed {
	if ui.IsTop[Home](c.Stack) {
		feeds = append(feeds, ui.NextTournament{})
	}
	escort, g := ui.Escort{Tournament: c.Profile.GetTournament(), Game: c.Profile.GetTournamentGame()}, c.Game
	if escort == (ui.Escort{}) && (g == nil || !g.Seated() || g.Scene.Setup.GetTournament() == "") || c.Profile.BannedAt(c.Now) {
		return feeds
	}
	if g != nil {
		escort.Showing, escort.Over = g.Scene.ID, g.Scene.Result != nil
	}
	return append(feeds, escort)
}

// AnnounceEnd tells an entrant who is looking at something else that their tournament is over.
func AnnounceEnd(c *ui.Context, h *stored.TournamentHead) {
	switch name := tournamentName(h, pairedNameBytes); {
	case AttendsTo(c, h.GetId()):
	case h.GetState() == stored.TournamentFinished:
		c.Notify(say("notice.tournament_over", name))
	case h.GetState() == stored.TournamentCancelled:
		c.Notify(say("notice.tournament_cancelled", name))
	}
}

// gameTournament names the feed of the tournament whose game is showing, if it is one's.
func gameTournament(c *ui.Context) ui.Feed {
	if id := c.Game.Scene.Setup.GetTournament(); id != "" {
		return ui.OneTournament{ID: id}
	}
	return nil
}

// pausingRows lets a player in an arena stop from within a game, as the next follows at once.
func pausingRows(c *ui.Context) []ui.Row {
	t := ui.Read(c, ui.OneTournament{ID: c.Game.Scene.Setup.GetTournament()})
	if t == nil || isKnockout(t.GetHead()) || !isRunning(t.GetHead()) || t.Standing(c.Player) == nil {
		return nil
	}
	return []ui.Row{pauseRow(t.GetHead().GetId(), t.Standing(c.Player))}
}

// backToTournament leaves a tournament's game for its front page.
func backToTournament(c *ui.Context) ui.Effect {
	ShowTournament(c, c.Game.Scene.Setup.GetTournament())
	return nil
}

// tournamentResult stands in for the usual result, which offers a rematch.
func tournamentResult(c *ui.Context) ui.Page {
	g := c.Game
	p := ui.Page{Title: verdict(g), Back: backToTournament, Start: "result.board", Prompt: say("prompt.result#tournament")}
	p.Say(ending(g))
	if t := ui.Read(c, ui.OneTournament{ID: g.Scene.Setup.GetTournament()}); t != nil {
		p.Say(ownStanding(c, t)...)
	}
	p.Add(ui.Item("result.board", ui.Close), ui.Item("tournament.back", backToTournament))
	if rows := pausingRows(c); len(rows) > 0 {
		p.Add(rows...)
	} else if g.Scene.Turn > 0 {
		p.Add(reviewRow(g.Scene.ID, g.Side()))
	}
	p.Add(personRow(c, g.Scene.ID)...)
	return p
}
