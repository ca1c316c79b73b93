package screens

import (
	"cmp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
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
	} else if c.Profile.Friend(of) != nil || c.Profile.Blocks(of) {
		met.player = of
	}
	met.name = cmp.Or(c.Profile.Friend(met.player).GetName(), c.Profile.Block(met.player).GetName(), met.name) // a list's is the newest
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

// Feed implements ui.Fed. Under Friends, that screen's feed has done the same.
func (s Person) Feed(c *ui.Context) ui.Feed {
	if other, known := acquaintanceOf(c, s.Of); known && other.game != "" {
		return ui.Friendship{With: other.player}
	}
	return nil
}

// Page implements ui.Screen. The first row is harmless, as the focus goes there when its own row has gone.
func (s Person) Page(c *ui.Context) ui.Page {
	other, known := acquaintanceOf(c, s.Of)
	if !known {
		return ui.Page{Title: say("person.gone")}
	}
	p := ui.Page{Title: listedName(other.name)}
	p.Add(ui.Item("person.done", ui.Close))
	if c.Profile.Blocks(other.player) {
		p.Say(say("person.blocked"))
		p.Add(ui.Item("person.unblock", unblock(other.player).Then(s.closeIfUnknown)))
	} else {
		s.describeFriendship(c, other.player, &p)
		if !c.Game.Committed() {
			p.Add(ui.Item("person.challenge", challenge(c, other.player)), ui.Item("person.follow", follow(other.player)))
		}
		p.Add(ui.Item("person.block", ui.Do(ui.Block{Player: other.player, Name: other.name}).Then(leaveOwnOffer)))
	}
	p.Add(ui.Item("person.report", ui.Open(Report(s))))
	return p
}

func (s Person) describeFriendship(c *ui.Context, player string, p *ui.Page) {
	befriend, part := ui.Do(ui.Befriend{Player: player}), ui.Do(ui.Unfriend{Player: player}).Then(s.closeIfUnknown)
	switch friend := c.Profile.Friend(player); friend.GetBond() {
	case stored.Bond_BOND_MUTUAL:
		p.Say(scoreOf(friend))
		p.Add(ui.Item("person.remove", askFirst(true, removeFriend, part)))
	case stored.Bond_BOND_SENT:
		p.Say(say("person.asked"))
		p.Add(ui.Item("person.withdraw", part))
	case stored.Bond_BOND_RECEIVED:
		p.Say(say("person.asks"))
		p.Add(ui.Item("person.accept", befriend), ui.Item("person.decline", part))
	default:
		p.Add(ui.Item("person.add", befriend))
	}
}

func (s Person) closeIfUnknown(c *ui.Context) ui.Effect {
	if _, known := acquaintanceOf(c, s.Of); !known && ui.IsTop[Person](c.Stack) {
		return ui.Close(c)
	}
	return nil
}

// leaveOwnOffer leaves a table at which the player has offered a rematch, as nothing else takes the offer back.
func leaveOwnOffer(c *ui.Context) ui.Effect {
	if g := c.Game; g != nil && g.Scene.Table.GetOffer().GetKind() == stage.Rematch && g.Holds(g.Scene.Table.GetOffer().GetBy()) {
		return ui.GoHome(c)
	}
	return nil
}
