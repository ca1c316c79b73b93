package screens

import (
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Home]("home", ui.InMenus, "The first screen, with the ways to play.") }

// Home is at the bottom of every stack.
type Home struct{}

// Page implements ui.Screen.
func (Home) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("home.title"), Prompt: say("prompt.home"), Picture: c.Picture()}
	p.Say(say("home.greeting", c.Profile.GetName()))
	p.Add(homeInvitationRow(c)...)
	if game := c.Profile.GetGame(); game != "" {
		p.Add(ui.Entry("home.resume", ui.Do(ui.Watch{Game: game})))
	}
	p.Add(
		ui.Entry("home.quick", ui.Open(Quick{})),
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
func (Home) Follow(c *ui.Context) { followBan(c) }
