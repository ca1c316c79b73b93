package games

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/race"
)

// levelNoter is a game with a bot of its own, which notes the levels that it is asked for.
type levelNoter struct {
	game.Position
	asked *[]bot.Level
}

func (n levelNoter) Plan(level bot.Level, _ *rand.Rand, _ func() bool) ([]string, error) {
	*n.asked = append(*n.asked, level)
	return []string{n.Moves()[0].Name}, nil
}

func TestAnAddedGameIsHandedOnlyItsFourLevels(t *testing.T) {
	var asked []bot.Level
	rules := race.Rules("race", func(string, race.Position) {})
	start := rules.Start
	rules.Start = func(text string) (game.Position, error) {
		at, err := start(text)
		return levelNoter{at, &asked}, err
	}
	library, err := NewLibrary([]game.Rules{rules})
	if err != nil {
		t.Fatal(err)
	}
	first, err := library.Start(&stored.Setup{Variant: library.Variants()[0]})
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range bot.Ladder() {
		if _, err := first.Plan(level.String(), rand.New(rand.NewPCG(1, 1)), nil); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprintf("%v", asked); got != "[easy easy easy medium medium medium hard expert expert]" {
		t.Errorf("it was asked for %s", got)
	}
}
