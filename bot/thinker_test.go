package bot

import (
	"testing"

	"github.com/rollroom/rollroom/engine"
)

// countdown returns a timeUp that turns true after so many calls, and counts the calls after that.
func countdown(calls int) (timeUp func() bool, overtime *int) {
	left := -calls
	return func() bool { left++; return left > 0 }, &left
}

func TestTheThinkersAnswerAtAnyDeadline(t *testing.T) {
	for _, level := range []Level{Expert, Master} {
		for name, dfen := range benchmarkRolls {
			for _, calls := range []int{0, 1, 2, 5, 20, 100, 400} {
				game := parse(t, dfen)
				timeUp, overtime := countdown(calls)
				if final := after(game, Choose(level, game, seeded(1), timeUp)...); len(final.Actions(nil)) > 0 {
					t.Errorf("%v, %s, %d calls: the turn is unfinished in %s", level, name, calls, final.DFEN())
				}
				if *overtime > 3 {
					t.Errorf("%v, %s, %d calls: it asked %d more times", level, name, calls, *overtime)
				}
			}
		}
	}
}

func TestExpertStopsByItselfWhenNothingIsLeftToSearch(t *testing.T) {
	game := parse(t, "k7/8/8/8/8/8/P7/7K w - - 0 1 PPK")
	timeUp, overtime := countdown(10_000)
	if turn := Choose(Expert, game, seeded(1), timeUp); len(turn) != 3 || *overtime > 0 {
		t.Errorf("it plays %v, and runs %d calls over", turn, *overtime)
	}
}

func TestExpertsMemoryDoesNotGrowWithTheRoll(t *testing.T) {
	game, random := parse(t, nineQueensWalledOut), seeded(1)
	if allocations := testing.AllocsPerRun(1, func() { Choose(Expert, game, random, nil) }); allocations > 30 {
		t.Errorf("%.0f allocations", allocations)
	}
}

func TestExpertSavesItsKingBeforeTakingAQueen(t *testing.T) {
	for _, calls := range []int{1, 10_000} {
		game := parse(t, "r5k1/5ppp/8/q7/1P6/5n2/5PPP/RNBQ1RK1 w - - 0 1 P")
		timeUp, _ := countdown(calls)
		if final := after(game, Choose(Expert, game, seeded(1), timeUp)...); final.Pieces(engine.Black, engine.Knight) != 0 {
			t.Errorf("the knight still attacks the king in %s", final.DFEN())
		}
	}
}

func TestExpertTakesADrawOnlyWhenBehind(t *testing.T) {
	for dfen, want := range map[string]engine.Outcome{
		"rnbqkbnr/pppppppp/8/8/8/8/7p/7K w - - 99 60 K": engine.Drawn,
		"7k/7P/8/8/8/8/PPPPPPPp/RNBQKBNR w - - 99 60 R": engine.Ongoing,
	} {
		game := parse(t, dfen)
		game = after(game, Choose(Expert, game, seeded(1), nil)...)
		if err := game.EndTurn(); err != nil || game.Outcome() != want {
			t.Errorf("%s: it leaves %s, %v", dfen, game.DFEN(), err)
		}
	}
}
