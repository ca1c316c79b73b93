package screens

import (
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Watch]("watch", ui.InMenus, "The public games in play.") }

// Watch lists the live games under the other ways to watch.
type Watch struct{}

// Feed implements ui.Fed.
func (Watch) Feed(c *ui.Context) ui.Feed {
	if !ui.IsTop[Watch](c.Stack) {
		return nil
	}
	return ui.LiveGames{}
}

// Page implements ui.Screen.
func (Watch) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("watch.title")}
	p.Add(ui.Entry("watch.tv", ui.Open(Channel{})), ui.Entry("watch.code", ui.Open(WatchCode{})))
	p.Add(ui.Entry("watch.wall", ui.Open(Wall{})))
	if len(c.Profile.FriendsWith(stored.Bond_BOND_MUTUAL)) > 0 {
		p.Add(ui.Entry("watch.friends", ui.Open(Wall{Of: friendsWall})))
	}
	live := ui.Read(c, ui.LiveGames{})
	if len(live) == 0 {
		p.Say(say("watch.none"))
	} else {
		p.Rows[0].Board = live[0].Board // the channel starts with the best game
	}
	for _, game := range live {
		row := ui.Row{Key: game.ID, Label: versus(nameOf(game.White, pairedNameBytes), nameOf(game.Black, pairedNameBytes)), Detail: liveDetail(game.Summary), Board: game.Board, Choose: ui.Do(ui.Watch{Game: game.ID})}
		if game.Audience > 0 {
			row.Value = say("watch.audience", game.Audience)
		}
		p.Add(row)
	}
	return p
}

func liveDetail(game stage.Summary) text.Text {
	switch turn := max(game.Turn, 1); {
	case game.Setup.GetVariant() != nil:
		return say("watch.variant", game.Setup.GetVariant().GetName(), turn)
	case game.Setup.GetRated():
		return say("watch.rated", ratingText(game.White.GetRating()), ratingText(game.Black.GetRating()), controlName(game.Setup.GetTimeControl()), turn)
	default:
		return say("watch.friendly", turn)
	}
}
