package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() { ui.Register[History]("history", ui.InMenus, "The player's finished games.") }

// History lists the newest game first.
type History struct{}

// Feed implements ui.Fed.
func (History) Feed(*ui.Context) ui.Feed { return ui.RedactedProfile{} }

// Page implements ui.Screen.
func (History) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("history.title")}
	if len(c.Profile.GetHistory()) == 0 {
		p.Say(say("history.none"))
	}
	describeCareer(c.Profile, &p)
	for _, game := range c.Profile.GetHistory() {
		row := ui.Row{Key: game.GetGame(), Label: outcome(game), Detail: ago(c, game.GetUnixMs()), Choose: ui.Open(Finished{Game: game.GetGame()})}
		if game.RatingChange != nil {
			row.Value = say("history.change", signed(game.GetRatingChange()))
		} else if game.GetVariant() != "" {
			row.Detail = say("history.variant", game.GetVariant(), row.Detail)
		}
		p.Add(row)
	}
	return p
}
