package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Friend]("friend", ui.InMenus, "The ways to play people whom the player knows.")
}

// Friend leads to creating a game or joining one.
type Friend struct{}

// Page implements ui.Screen.
func (Friend) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("friend.title")}
	p.Add(ui.Entry("friend.create", ui.Open(NewGame{})), ui.Entry("friend.join", ui.Open(JoinCode{})))
	p.Add(ui.Entry("home.hot_seat", twoOnOneRemote(c, nil)), friendsRow(c))
	if len(recentGames(c.Profile)) > 0 {
		p.Add(ui.Entry("friend.recent", ui.Open(Recent{})))
	}
	p.Add(ui.Entry("home.tournaments", ui.Open(Tournaments{})))
	return p
}
