package fairybot

import (
	"math/rand/v2"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

func menagerie(t *testing.T, fen string) *fairy.Game {
	variant, _ := fairy.ParseVariant(variants.Shipped().Find("menagerie").GetDefinition())
	game, err := variant.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestChoose(t *testing.T) {
	for _, c := range []struct {
		name      string
		from      bot.Level
		fen, want string
	}{
		{"two pieces in one move", bot.Easy, "k7/8/4r3/3r4/3L4/8/8/7K w - -", "d4e6xd5"},
		{"mate before a capture", bot.Medium, "7k/6pp/8/p7/8/8/8/RR2K3 w - -", "b1b8"},
	} {
		for _, level := range bot.Levels()[c.from:] {
			if got := Choose(level, menagerie(t, c.fen), rand.New(rand.NewPCG(1, 2)), nil); got != c.want {
				t.Errorf("%s: %s played %s, want %s", c.name, level, got, c.want)
			}
		}
	}
}

func TestAGuardedPawnTemptsOnlyTheEasyBot(t *testing.T) {
	for _, level := range bot.Levels() {
		got := Choose(level, menagerie(t, "7k/8/1p6/p7/8/8/8/R3K3 w - -"), rand.New(rand.NewPCG(1, 2)), nil)
		if got == "a1a5" != (level == bot.Easy) {
			t.Errorf("%s played %s", level, got)
		}
	}
}

func TestThereIsAMoveWithNoTimeAtAll(t *testing.T) {
	game := menagerie(t, "k7/8/8/3r4/3L4/8/8/7K w - -")
	if _, _, err := game.Play(Choose(bot.Expert, game, rand.New(rand.NewPCG(1, 2)), func() bool { return true })); err != nil {
		t.Error(err)
	}
}

func TestChanceCountsAHangingPieceAsLost(t *testing.T) {
	if chance := Chance(menagerie(t, "k7/8/8/3v4/8/8/8/3R3K w - -").Position()); chance < 0.7 {
		t.Errorf("got %.2f for the side that takes the valkyrie", chance)
	}
}
