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
	p, variant := ui.Page{Title: say("bots.title")}, chosenVariant(c)
	if variant != nil {
		p.Say(say("new_game.game", gameName(variant.GetName())))
	}
	for _, level := range bot.Levels() {
		key := "bot." + level.String()
		row := ui.Entry(key, ui.Do(botGame(c, level)))
		if variant != nil {
			row.Detail = say(key + ".variant_detail")
		}
		p.Add(row)
	}
	p.Add(playAsSetting(c, variant))
	p.Add(diceOptions(c, variant)...)
	return p
}

func botGame(c *ui.Context, level bot.Level) ui.Create {
	settings := c.Profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, Doubling: settings.GetSetup().GetDoubling()}
	return ui.Create{Setup: withVariant(setup, chosenVariant(c)), Side: settings.GetPlayAs(), Bot: level.String()}
}
