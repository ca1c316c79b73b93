package screens

import (
	"strconv"

	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Leaders]("leaders", ui.InMenus, "The highest ratings.") }

// Leaders is the leaderboard. Its rows are only to be read.
type Leaders struct{}

// Feed implements ui.Fed.
func (Leaders) Feed(*ui.Context) ui.Feed { return ui.Leaders{} }

// Page implements ui.Screen.
func (Leaders) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("leaders.title")}
	p.Say(say("leaders.yours", ratingText(c.Profile.GetRating())), say("leaders.provisional"))
	leaders := ui.Read(c, ui.Leaders{})
	if len(leaders) == 0 {
		p.Say(say("leaders.none"))
	}
	for i, leader := range leaders {
		place, name := i+1, nameOf(leader, nameBytes)
		label := say("leaders.player", place, name)
		if leader.Player() == c.Player {
			label = say("leaders.you", place, name)
		}
		p.Add(ui.Row{Key: strconv.Itoa(place), Label: label, Value: say("leaders.rating", ratingText(leader.GetRating()))})
	}
	return p
}
