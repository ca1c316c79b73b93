package bot

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/engine"
)

// always fails unless what a level plays passes a check, however its ties fall.
func always(t *testing.T, level Level, dfen string, check func(turn string, next engine.Game) bool) {
	t.Helper()
	game := parse(t, dfen)
	for seed := range 20 {
		if turn := Choose(level, game, seeded(seed), nil); !check(fmt.Sprint(turn), after(game, turn...)) {
			t.Errorf("%s: %v plays %v", dfen, level, turn)
			return
		}
	}
}

func TestEachLevelMissesACaptureThatTheNextSees(t *testing.T) {
	for name, c := range map[string]struct {
		misses, sees Level
		dfen         string
		prey         string
	}{
		"two squares off":        {Sleepy, Hasty, "7k/8/3q4/8/3R4/8/8/K7 w - - 0 1 R", "d6"},
		"behind":                 {Sleepy, Hasty, "7k/8/8/8/3R4/3q4/8/K7 w - - 0 1 R", "d3"},
		"behind Black":           {Sleepy, Hasty, "7k/8/8/3Q4/3r4/8/8/K7 b - - 0 1 r", "d5"},
		"far away":               {Hasty, Eager, "3q3k/8/8/8/3R4/8/8/K7 w - - 0 1 R", "d8"},
		"a king far away":        {Hasty, Eager, "3k4/8/8/8/3R4/8/8/K7 w - - 0 1 R", "d8"},
		"for a nearer pawn":      {Hasty, Eager, "7k/8/3q4/8/3Rp3/8/8/K7 w - - 0 1 R", "d6"},
		"after a preparing move": {Eager, Medium, "6nk/6pp/8/8/3R4/8/5q2/K7 w - - 0 1 RR", "f2"},
	} {
		t.Run(name, func(t *testing.T) {
			square := engine.Square(8*(c.prey[1]-'1') + c.prey[0] - 'a')
			prey := parse(t, c.dfen).At(square)
			always(t, c.misses, c.dfen, func(_ string, next engine.Game) bool { return next.At(square) == prey })
			always(t, c.sees, c.dfen, func(_ string, next engine.Game) bool { return next.At(square) != prey })
		})
	}
}

func TestSleepyTakesWhatIsUnderItsNoseAndMakesQueens(t *testing.T) {
	for dfen, want := range map[string]string{
		"8/8/8/3k4/3Rq3/8/8/K7 w - - 0 1 R": "[d4d5]",
		"7k/8/8/8/3Rq3/8/8/K7 w - - 0 1 R":  "[d4e4]",
		"8/P7/7k/8/8/8/4P3/K7 w - - 0 1 P":  "[a7a8q]",
	} {
		always(t, Sleepy, dfen, func(turn string, _ engine.Game) bool { return turn == want })
	}
}

func TestSleepyAndHastyMarchTheirKingIntoAttack(t *testing.T) {
	const dfen = "7k/8/8/8/8/8/r7/4K3 w - - 0 1 K"
	for _, level := range []Level{Sleepy, Hasty} {
		always(t, level, dfen, func(_ string, next engine.Game) bool { return next.Danger(engine.Black) >= 91 })
	}
}

func TestCarefulRefusesABaitThatMediumTakes(t *testing.T) {
	const dfen = "k7/8/8/8/8/4p3/5p2/4K3 w - - 0 1 K"
	always(t, Medium, dfen, func(turn string, _ engine.Game) bool { return turn == "[e1f2]" })
	always(t, Careful, dfen, func(_ string, next engine.Game) bool { return next.Danger(engine.Black) < 91 })
}

func TestCarefulTakesAPawnWhereHardAttacksTheKing(t *testing.T) {
	const dfen = "7k/8/8/8/p7/8/R7/1K6 w - - 0 1 R"
	always(t, Careful, dfen, func(turn string, _ engine.Game) bool { return turn == "[a2a4]" })
	always(t, Hard, dfen, func(turn string, _ engine.Game) bool { return turn == "[a2h2]" })
}

// The arena measures the steps. This holds the cheap ones in order, and apart.
func TestTheLowerStepsAreNeitherFlatNorSteep(t *testing.T) {
	const games = 300
	levels := Ladder()
	for i, below := range levels[:slices.Index(levels, Careful)] {
		if score := scoreOf(t, levels[i+1], below, games); score < 0.55 || score > 0.77 {
			t.Errorf("%v scores %.2f against %v", levels[i+1], score, below)
		}
	}
}

func TestTheLadderHasEveryLevelAndEachHasAStandIn(t *testing.T) {
	if got := fmt.Sprintf("%v", Levels()); got != "[easy medium hard expert master]" || len(Ladder()) != len(levelNames) {
		t.Errorf("the levels are %s, and the ladder is %v", got, Ladder())
	}
	var nearest []Level
	for _, level := range Ladder() {
		if parsed, err := ParseLevel(level.String()); parsed != level || err != nil {
			t.Errorf("%v is read as %v, %v", level, parsed, err)
		}
		nearest = append(nearest, level.Nearest(Expert))
	}
	if got := fmt.Sprintf("%v", nearest); got != "[easy easy easy medium medium medium hard expert expert]" {
		t.Errorf("the stand-ins are %s", got)
	}
}
