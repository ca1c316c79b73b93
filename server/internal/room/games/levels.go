package games

import (
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Only Dice Chess has the whole ladder. Other games have the main levels, up to these.
const (
	topFairyLevel = bot.Master
	topAddedLevel = bot.Expert // a game.Planner is promised four levels
)

// LevelIn returns the level that plays when one is asked for in a variant, or in Dice Chess for nil.
func LevelIn(variant *stored.Variant, level bot.Level) bot.Level {
	switch {
	case variant == nil:
		return level
	case variant.GetDefinition() != "":
		return level.Nearest(topFairyLevel)
	default:
		return level.Nearest(topAddedLevel)
	}
}

// Levels returns the levels that play differently in a variant, or in Dice Chess for nil, weakest first.
func Levels(variant *stored.Variant) []bot.Level {
	return slices.DeleteFunc(bot.Ladder(), func(level bot.Level) bool { return LevelIn(variant, level) != level })
}
