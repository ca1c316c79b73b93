package screens

import "github.com/rollroom/rollroom/server/internal/ui"

func init() {
	ui.Register[Trainer]("trainer", ui.InMenus, "The exercises, and the games that can be reviewed.")
}

// Trainer leads to the exercises and the player's own games, and lists the imported ones.
type Trainer struct{}

// Page implements ui.Screen.
func (Trainer) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("trainer.title")}
	p.Say(say("trainer.body"))
	if review := c.Profile.GetReview(); review != nil {
		p.Add(ui.Entry("trainer.resume", ui.Do(ui.Watch{Game: review.GetGame()})))
	}
	p.Add(puzzleRow(c), ui.Entry("trainer.practice", ui.Open(Practice{})))
	p.Add(ui.Entry("trainer.history", ui.Open(History{})), ui.Entry("trainer.upload", ui.Open(uploadFor(c.Profile))))
	for _, game := range c.Profile.GetImports() {
		if game.GetExpiresUnixMs() > c.Now.UnixMilli() {
			p.Add(ui.Row{Key: game.GetId(), Label: versus(game.GetWhite(), game.GetBlack()), Detail: importDetail(c, game), Choose: ui.Open(Import{ID: game.GetId()})})
		}
	}
	return p
}
