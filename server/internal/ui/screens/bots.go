package screens

import (
	"slices"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/ladder"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Bots]("bots", ui.InMenus, "The levels of the bot.") }

// Bots starts a game against a bot, of the variant whose screen is under it if there is one.
type Bots struct{}

// Page implements ui.Screen.
func (Bots) Page(c *ui.Context) ui.Page {
	variant := chosenVariant(c)
	if variant == nil {
		return ladderPage(c)
	}
	p := ui.Page{Title: say("bots.title")}
	p.Say(say("new_game.game", gameName(variant.GetName())))
	for _, level := range games.Levels(variant) {
		p.Add(ui.Row{Label: say(levelKey(level)), Detail: say(levelKey(level) + ".variant_detail"), Choose: ui.Do(botGame(c, variant, level))})
	}
	p.Add(playAsSetting(c, variant))
	return p
}

// ladderPage is a grid, so that all the levels are in sight at once, under Match me and the options.
func ladderPage(c *ui.Context) ui.Page {
	p, climbed := ui.Page{Title: say("bots.title"), Columns: 3}, ladder.Of(c.Profile)
	matched := ladder.Match(climbed)
	match := ui.Entry("bots.match", ui.Do(botGame(c, nil, matched)))
	match.Value = say(levelKey(matched))
	p.Add(match, playAsSetting(c, nil))
	p.Add(diceOptions(c, nil)...)
	for _, level := range games.Levels(nil) {
		row := ui.Entry(levelKey(level), ui.Do(botGame(c, nil, level)))
		if ladder.Beaten(climbed, level) {
			row.Value = say("bots.beaten")
		}
		p.Add(row)
	}
	return p
}

func levelKey(level bot.Level) string { return "bot." + level.String() }

func botGame(c *ui.Context, variant *stored.Variant, level bot.Level) ui.Create {
	settings := c.Profile.GetSettings()
	setup := &stored.Setup{Mode: pb.Mode_MODE_BOT, Doubling: settings.GetSetup().GetDoubling()}
	return ui.Create{Setup: withVariant(setup, variant), Side: settings.GetPlayAs(), Bot: level}
}

// defeatedBot returns the level that the viewer has just defeated, in a game from the usual start.
func defeatedBot(g *ui.Game) (_ bot.Level, defeated bool) {
	winner := g.Scene.Result.GetWinner()
	if winner == games.Nobody || !g.IsYou(winner) || g.Scene.Setup.GetPosition() != "" {
		return 0, false
	}
	level, err := bot.ParseLevel(g.Scene.Occupant(games.Other(winner)).Level())
	return level, err == nil
}

// ladderNews says why a win has not marked its level as beaten.
func ladderNews(c *ui.Context) []text.Text {
	level, defeated := defeatedBot(c.Game)
	if !defeated || !c.Game.Scene.Hinted || c.Game.Scene.Setup.GetVariant() != nil || ladder.Beaten(ladder.Of(c.Profile), level) {
		return nil
	}
	return []text.Text{say("result.hinted")}
}

// nextLevelRow offers the same game against the level above the one just defeated without hints.
func nextLevelRow(c *ui.Context) []ui.Row {
	level, defeated := defeatedBot(c.Game)
	if !defeated || c.Game.Scene.Hinted {
		return nil
	}
	played := c.Game.Scene.Setup
	levels := games.Levels(played.GetVariant())
	above := levels[slices.Index(levels, games.LevelIn(played.GetVariant(), level))+1:]
	if len(above) == 0 {
		return nil
	}
	next := botGame(c, played.GetVariant(), above[0])
	next.Setup.Doubling, next.Setup.TimeControl, next.Setup.ClockWaits = played.GetDoubling(), played.GetTimeControl(), played.GetClockWaits()
	row := ui.Item("result.next_level", ui.Do(next))
	row.Value = say(levelKey(above[0]))
	return []ui.Row{row}
}
