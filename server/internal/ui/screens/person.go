package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() {
	ui.Register[Person]("person", ui.InMenus|ui.OverMatch, "What can be done about an opponent or a friend.")
}

// Person is about another player.
type Person struct {
	Of string // a game, for the opponent in it; or a player on the viewer's own lists
}

// acquaintance is a player whom the viewer has met.
type acquaintance struct {
	player, name string
	game         string // where they met; empty for one who was chosen from a list
}

// acquaintanceOf finds whom a Person is about. It looks only at what the viewer
// already has, so a forged bookmark reaches no stranger.
func acquaintanceOf(c *ui.Context, of string) (_ acquaintance, known bool) {
	var met acquaintance
	if g := c.Game; g != nil && g.Scene.ID == of && g.Mode() == pb.Mode_MODE_ONLINE && g.Seated() && !g.Reviewing() {
		side := games.Other(g.Side())
		met = acquaintance{g.Scene.Seat(side).Player, g.Scene.Player(side).GetName(), of}
	} else if game := c.Finished(of); game.GetMode() == pb.Mode_MODE_ONLINE {
		met = acquaintance{game.GetOpponent().Player(), game.GetOpponent().GetName(), of}
	}
	return met, met.player != "" && met.player != c.Player
}

// personRow leads to the opponent in a game, if that is a person.
func personRow(c *ui.Context, game string) []ui.Row {
	other, known := acquaintanceOf(c, game)
	if !known {
		return nil
	}
	return []ui.Row{{Label: say("person.open", clip(other.name, pairedNameBytes)), Choose: ui.Open(Person{game})}}
}

// Page implements ui.Screen.
func (s Person) Page(c *ui.Context) ui.Page {
	other, known := acquaintanceOf(c, s.Of)
	if !known {
		return ui.Page{Title: say("person.gone")}
	}
	p := ui.Page{Title: say("person.title", clip(other.name, nameBytes))}
	p.Add(ui.Item("person.done", ui.Close))
	return p
}
