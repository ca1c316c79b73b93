package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Home]("home", ui.InMenus, "The first screen, with the ways to play.") }

// Home is at the bottom of every stack.
type Home struct{}

// Page implements ui.Screen.
func (Home) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("home.title"), Prompt: say("prompt.home")}
	p.Say(say("home.greeting", c.Profile.GetName()))
	p.Add(homeInvitationRow(c)...)
	if game := c.Profile.GetGame(); game != "" {
		p.Add(ui.Entry("home.resume", ui.Do(ui.Watch{Game: game})))
	}
	p.Add(
		ui.Entry("home.quick", ui.Open(Quick{})),
		ui.Entry("home.friend", ui.Open(Friend{})),
		ui.Entry("home.bot", ui.Open(Bots{})),
		ui.Entry("home.hot_seat", ui.Do(ui.Create{Setup: &stored.Setup{Mode: pb.Mode_MODE_HOT_SEAT}})),
		ui.Entry("home.watch", ui.Open(Watch{})),
		ui.Entry("home.more", ui.Open(More{})),
	)
	return p
}

// Follow implements ui.Follower.
func (Home) Follow(c *ui.Context) { followBan(c) }
