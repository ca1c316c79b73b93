package screens

import (
	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Bots]("bots", ui.InMenus, "The levels of the bot.") }

// Bots starts a game against a bot, of the variant whose screen is under it if there is one.
type Bots struct{}

// Page implements ui.Screen.
func (Bots) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("bots.title")}
	for _, level := range bot.Levels() {
		key := "bot." + level.String()
		row := ui.Entry(key, ui.Do(botGame(c, level)))
		if chosenVariant(c) != nil {
			row.Detail = say(key + ".variant_detail")
		}
		p.Add(row)
	}
	p.Add(playAsSetting(c))
	p.Add(diceOptions(c)...)
	return p
}

func botGame(c *ui.Context, level bot.Level) ui.Create {
	settings := c.Profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, Doubling: settings.GetSetup().GetDoubling()}
	return ui.Create{Setup: withVariant(c, setup), Side: settings.GetPlayAs(), Bot: level.String()}
}
