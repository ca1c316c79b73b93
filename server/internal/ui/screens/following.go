package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Following]("following", ui.InMenus|ui.UnderWatched, "Following a player, between two of their games.")
	ui.Register[FollowWhom]("follow_whom", ui.OverMatch, "Which player of a watched game to follow.")
}

// Following brings on a player's public games, one after another.
type Following struct{ Player string }

// Feed implements ui.Fed.
func (f Following) Feed(*ui.Context) ui.Feed { return ui.Followed{Player: f.Player} }

// Page implements ui.Screen. It reads the same whether the player is away, plays in private or has blocked the viewer.
func (f Following) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("following.title#unknown")}
	switch followee := ui.Read(c, ui.Followed{Player: f.Player}); {
	case followee.Gone:
		p.Say(say("following.gone"))
	case followee.Name != "":
		p.Title = say("following.title", clip(followee.Name, nameBytes))
		p.Say(say("following.waiting"))
	}
	p.Add(ui.Item("following.leave", ui.Close))
	return p
}

// follow leaves any game that is showing, and follows a player.
func follow(player string) ui.Action {
	return func(c *ui.Context) ui.Effect {
		if c.Game != nil {
			c.Keep(1)
		}
		c.Open(Following{player})
		return nil
	}
}

// FollowWhom offers the players of the game that is being watched.
type FollowWhom struct{}

// Page implements ui.Screen.
func (FollowWhom) Page(c *ui.Context) ui.Page {
	return ui.Page{Title: say("follow_whom.title"), Rows: followRows(c)}
}

func followWhomRow(c *ui.Context) []ui.Row {
	if len(followRows(c)) == 0 {
		return nil
	}
	return []ui.Row{ui.Item("menu.follow", ui.Open(FollowWhom{}))}
}

// followRows has a row for each player at the table whom a spectator has not blocked. The server's bots are not players.
func followRows(c *ui.Context) (rows []ui.Row) {
	g := c.Game
	if g.Seated() || g.Reviewing() {
		return nil
	}
	for _, side := range games.Sides {
		player, name := g.Scene.Seat(side).Player, g.Scene.Player(side).GetName()
		if player == "" || c.Profile.Blocks(player) || slices.ContainsFunc(rows, func(r ui.Row) bool { return r.Key == player }) {
			continue
		}
		rows = append(rows, ui.Row{Key: player, Label: listedName(name), Choose: followFromHere(player, name)})
	}
	return rows
}

// followFromHere stays with the game. It takes the place of whatever else was choosing games.
func followFromHere(player, name string) ui.Action {
	return func(c *ui.Context) ui.Effect {
		keep := c.Stack.Depth(ui.AtTable)
		switch c.Stack[keep-1].Screen.(type) {
		case Following, Channel:
			keep--
		}
		c.OpenUnderBoard(keep, Following{player})
		c.Notify(say("notice.following", clip(name, nameBytes)))
		return nil
	}
}
