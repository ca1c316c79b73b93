package fairybot

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

// position takes "" for the start.
func position(t testing.TB, id, fen string) *fairy.Game {
	return positionOf(t, variants.Shipped().Find(id).GetDefinition(), fen)
}

func positionOf(t testing.TB, definition, fen string) *fairy.Game {
	variant, err := fairy.ParseVariant(definition)
	if err != nil {
		t.Fatal(err)
	}
	if fen == "" {
		return variant.Start()
	}
	game, err := variant.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func menagerie(t *testing.T, fen string) *fairy.Game { return position(t, "menagerie", fen) }

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 2)) }

func played(t *testing.T, game *fairy.Game, moves string) *fairy.Game {
	for name := range strings.FieldsSeq(moves) {
		var err error
		if game, _, err = game.Play(name); err != nil {
			t.Fatal(err)
		}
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
			if got := Choose(level, menagerie(t, c.fen), seeded(1), nil); got != c.want {
				t.Errorf("%s: %s played %s, want %s", c.name, level, got, c.want)
			}
		}
	}
}

func TestAGuardedPawnTemptsOnlyTheEasyBot(t *testing.T) {
	for _, level := range bot.Levels() {
		got := Choose(level, menagerie(t, "7k/8/1p6/p7/8/8/8/R3K3 w - -"), seeded(1), nil)
		if got == "a1a5" != (level == bot.Easy) {
			t.Errorf("%s played %s", level, got)
		}
	}
}

func TestThereIsAMoveWithNoTimeAtAll(t *testing.T) {
	game := menagerie(t, "k7/8/8/3r4/3L4/8/8/7K w - -")
	if _, _, err := game.Play(Choose(bot.Expert, game, seeded(1), func() bool { return true })); err != nil {
		t.Error(err)
	}
}

func TestChanceCountsAHangingPieceAsLost(t *testing.T) {
	if chance := Chance(menagerie(t, "k7/8/8/3v4/8/8/8/3R3K w - -")); chance < 0.7 {
		t.Errorf("got %.2f for the side that takes the valkyrie", chance)
	}
}

func TestTheExpertMatesABareKing(t *testing.T) {
	for seed, fen := range []string{
		"8/8/8/4k3/8/8/8/KQ6 w - -", "6q1/8/8/8/3K4/8/8/7k b - -",
		"8/8/8/4k3/8/8/8/KR6 w - -", "r6k/8/8/8/8/3K4/8/8 b - -",
	} {
		game, random, moves := position(t, "orthodox", fen), seeded(uint64(seed)), 0
		for ; game.Ending() == fairy.Ongoing; moves++ {
			game = played(t, game, Choose(bot.Expert, game, random, nil))
		}
		if t.Log(fen, moves); game.Ending() != fairy.Checkmate {
			t.Errorf("%s ended at %s", fen, game.FEN())
		}
	}
}

func TestTheSideBehindRepeatsAPositionOfTheGame(t *testing.T) {
	game := played(t, position(t, "orthodox", "6k1/8/8/8/8/8/8/KQ6 w - -"), "b1b2 g8f7 b2b1 f7g8 b1b2 g8f7 b2b1")
	if got := Choose(bot.Expert, game, seeded(1), nil); got != "f7g8" || Chance(game) != 0.5 {
		t.Errorf("it played %s, with a chance of %.2f", got, Chance(game))
	}
	if forgetful := position(t, "orthodox", game.FEN()); Choose(bot.Expert, forgetful, seeded(1), nil) == "f7g8" {
		t.Error("it would play that without the history too")
	}
}

func TestAnUntimedChoiceRepeats(t *testing.T) {
	for _, variant := range variants.Shipped() {
		game := position(t, variant.GetId(), "")
		if first, again := Choose(bot.Master, game, seeded(1), nil), Choose(bot.Master, game, seeded(1), nil); first != again {
			t.Errorf("%s: %s, then %s", variant.GetId(), first, again)
		}
	}
}

func TestNoMoveIsTriedOnceTimeIsUp(t *testing.T) {
	game := menagerie(t, "")
	for allowed := 1; allowed < 5000; allowed *= 3 {
		asked := 0
		played(t, game, Choose(bot.Master, game, seeded(1), func() bool { asked++; return asked > allowed }))
		if asked != allowed+1 {
			t.Errorf("asked %d times with time for %d", asked, allowed)
		}
	}
}

func TestChanceSeesBeyondMaterial(t *testing.T) {
	for _, c := range []struct {
		name, fen   string
		least, most float64
	}{
		{"mate in one, a queen down", "7k/6pp/8/8/8/q7/8/1R2K3 w - -", 1, 1},
		{"mated whatever it does", "7k/p4K2/8/8/8/8/8/6R1 b - -", 0, 0},
		{"mate in two", "kbK5/pp6/1P6/8/8/8/8/R7 w - -", 1, 1},
		{"a fork of king and queen", "q3k3/7p/8/3N4/8/8/7P/4K3 w - -", 0.6, 0.9},
		{"a knight that cannot mate", "4k3/8/8/8/8/8/8/1N2K3 w - -", 0.5, 0.6},
		{"the start", "", 0.48, 0.56},
	} {
		if got := Chance(position(t, "orthodox", c.fen)); got < c.least || got > c.most {
			t.Errorf("%s: got %.2f", c.name, got)
		}
	}
}

func TestAQuickChanceSeesAHangingQueen(t *testing.T) {
	if got := QuickChance(position(t, "orthodox", "4k3/7p/8/3q4/4P3/8/7P/3RK3 w - -")); got < 0.75 {
		t.Errorf("got %.2f", got)
	}
}

func TestEveryLevelPlaysOddGames(t *testing.T) {
	const pieces = "\n[K]\nname = King\nmoves = K\n[X]\nname = X\nmoves = %s\n[P]\nname = Pawn\nmoves = fmWfcF\npromotes = X"
	for _, c := range []struct{ head, moves string }{
		{"size = 2x4\nstart = kx/2/2/XK\nwin = capture", "W"},
		{"size = 12x12\nstart = kxx9/pppp8/12/12/12/12/12/12/12/12/8PPPP/9XXK", "mUcpQ"},
		{"size = 5x5\nstart = xxkxx/ppppp/5/PPPPP/XXKXX\nwin = capture\npromotion_ranks = 2", "mcdaK"},
	} {
		game := positionOf(t, "name = Odd\n"+c.head+fmt.Sprintf(pieces, c.moves), "")
		for turn := 0; turn < 10 && game.Ending() == fairy.Ongoing; turn++ {
			if chance := Chance(game); !(chance >= 0 && chance <= 1) {
				t.Errorf("%s: a chance of %f", game.FEN(), chance)
			}
			game = played(t, game, Choose(bot.Level(turn%len(styles)), game, seeded(1), nil))
		}
	}
}

// middlegame is where the expert's first moves lead.
func middlegame(b *testing.B, id string) *fairy.Game {
	game := position(b, id, "")
	for range 16 {
		game, _, _ = game.Play(Choose(bot.Expert, game, seeded(1), nil))
	}
	return game
}

func BenchmarkBots(b *testing.B) {
	for _, variant := range variants.Shipped() {
		game := middlegame(b, variant.GetId())
		b.Run("chance/"+variant.GetId(), func(b *testing.B) {
			for b.Loop() {
				Chance(game)
			}
		})
		b.Run("quick-chance/"+variant.GetId(), func(b *testing.B) {
			for b.Loop() {
				QuickChance(game)
			}
		})
		b.Run("expert/"+variant.GetId(), func(b *testing.B) {
			for b.Loop() {
				Choose(bot.Expert, game, seeded(1), nil)
			}
		})
	}
}
