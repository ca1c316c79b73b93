package screens

import (
	"cmp"

	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Home]("home", ui.InMenus, "The first screen, with the ways to play.") }

// Home is at the bottom of every stack.
type Home struct{}

// Page implements ui.Screen.
func (Home) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("home.title"), Prompt: say("prompt.home"), Picture: c.Picture()}
	p.Say(say("home.greeting", c.Profile.GetName()))
	if crowd := ui.Read(c, ui.Crowd{}); crowd.Players > 0 {
		p.Say(say("home.crowd", crowd.Players, crowd.Games))
	}
	p.Add(homeInvitationRow(c)...)
	p.Add(resumeRow(c)...)
	p.Add(ui.Entry("home.quick", ui.Open(Quick{})))
	p.Add(searchRow(c)...)
	p.Add(
		ui.Entry("home.friend", ui.Open(Friend{})),
		ui.Entry("home.bot", ui.Open(Bots{})),
		ui.Entry("home.hot_seat", twoOnOneRemote(c, nil)),
		ui.Entry("home.watch", ui.Open(Watch{})),
		ui.Entry("home.more", ui.Open(More{})),
	)
	if c.Others > 0 {
		p.Add(ui.Entry("home.switch", ui.Open(WhoIsPlaying{})))
	}
	addTournaments(c, &p)
	return p
}

// Follow implements ui.Follower.
func (Home) Follow(c *ui.Context) {
	followBan(c)
	followSearch(c)
}

// resumeRow leads to the player's saved game, or else to the one that was set aside for a match.
func resumeRow(c *ui.Context) []ui.Row {
	game := cmp.Or(c.Profile.GetGame(), c.Profile.GetParkedGame())
	if game == "" {
		return nil
	}
	return []ui.Row{ui.Entry("home.resume", ui.Do(ui.Watch{Game: game}))}
}
