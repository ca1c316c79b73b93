package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/fairybot"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

// local plays in this process, and counts the openings that it is given.
func local(level bot.Level, openings map[string]int) player {
	var game *fairy.Game
	return func(r request) (_ string, err error) {
		if r.Definition != "" {
			variant, _ := fairy.ParseVariant(r.Definition)
			game = variant.Start()
			openings[strings.Join(r.Moves[:openingMoves], " ")]++
		}
		for _, name := range r.Moves {
			if game, _, err = game.Play(name); err != nil {
				return "", err
			}
		}
		return fairybot.Choose(level, game, rand.New(rand.NewPCG(r.Seed, 0)), nil), nil
	}
}

func TestTheStrongerLevelWinsEachOpeningWithBothColours(t *testing.T) {
	openings := map[string]int{}
	tally, err := match(variants.Shipped().Find("orthodox").GetDefinition(), local(bot.Hard, openings), local(bot.Easy, map[string]int{}), 2, 1)
	if err != nil || tally.Wins != 4 {
		t.Errorf("got %+v, %v", tally, err)
	}
	for opening, games := range openings {
		if games != 2 {
			t.Errorf("%s opened %d games", opening, games)
		}
	}
}
