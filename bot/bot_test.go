package bot

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/engine"
)

const (
	nineQueens = "7K/Q7/6Q1/1Q6/8/2Q1Q1Q1/Q7/k2Q1Q2 w - - 0 60 QQQ"
	// No early win cuts this one short: three layers of pieces shield the king.
	nineQueensWalledOut = "knnn3K/nnnn4/nnnn2Q1/nnnn1Q2/7Q/2Q1Q1Q1/Q7/3Q1Q2 w - - 0 60 QQQ"
)

func parse(t testing.TB, dfen string) engine.Game {
	t.Helper()
	game, err := engine.ParseDFEN(dfen)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// playOut plays a whole game, asking choose for each turn.
func playOut(t *testing.T, random *rand.Rand, choose func(engine.Game) []engine.Action) engine.Game {
	game := engine.NewGame()
	die := func() engine.Kind { return engine.Kind(1 + random.IntN(6)) }
	for game.Roll([3]engine.Kind{die(), die(), die()}) == nil {
		game = after(game, choose(game)...)
		if err := game.EndTurn(); err != nil && game.Outcome() == engine.Ongoing {
			t.Fatalf("%s: %v", game.DFEN(), err)
		}
	}
	return game
}

func scoreOf(t *testing.T, level, opponent Level, games int) (score float64) {
	for seed := range games {
		random, side := seeded(seed), engine.Side(seed%2)
		final := playOut(t, random, func(game engine.Game) []engine.Action {
			if game.Mover() == side {
				return Choose(level, game, random, nil)
			}
			return Choose(opponent, game, random, nil)
		})
		score += Advantage(final, side) / float64(games)
	}
	return score
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	const games = 60
	for level, want := range map[Level]float64{Medium: 0.9, Hard: 0.6, Expert: 0.6} {
		score := scoreOf(t, level, level-1, games)
		t.Logf("%v scores %.3f against %v", level, score, level-1)
		if score < want {
			t.Errorf("%v must score at least %.2f", level, want)
		}
	}
}

func TestTheKingIsTakenByTheShortestWay(t *testing.T) {
	for dfen, actions := range map[string]int{
		"k7/8/8/8/8/8/8/R2q3K w - - 0 1 RRR":   1,
		"1k6/8/8/8/8/8/8/R2q3K w - - 0 1 RRR":  2,
		"k7/8/8/P7/8/8/6q1/7K w - - 0 1 KKK":   0,
		"1k6/8/8/P7/8/8/6q1/7K w - - 0 1 PPP":  3,
		"1k6/8/8/R2pP2K/8/8/8/8 b - - 0 1 ppp": 0,
		nineQueens:                             1,
	} {
		for _, level := range append(Levels()[Medium:], Careful) {
			game := parse(t, dfen)
			turn := Choose(level, game, seeded(1), nil)
			if won := after(game, turn...).Outcome() != engine.Ongoing; won != (actions > 0) || won && len(turn) != actions {
				t.Errorf("%s: %v plays %v, want a win in %d", dfen, level, turn, actions)
			}
		}
	}
}

func TestHardGuardsItsKing(t *testing.T) {
	game := parse(t, "k4r2/8/8/8/8/8/3PKp2/8 w - - 0 1 K")
	greedy, careful := after(game, Choose(Medium, game, seeded(1), nil)...), after(game, Choose(Hard, game, seeded(1), nil)...)
	if careful.Danger(engine.Black) >= greedy.Danger(engine.Black) {
		t.Errorf("hard leaves %s, no safer than %s", careful.DFEN(), greedy.DFEN())
	}
}

func TestATurnIsFinishedFromAnyPoint(t *testing.T) {
	for _, level := range Ladder() {
		random := seeded(int(level))
		playOut(t, random, func(game engine.Game) (turn []engine.Action) {
			for rest := Choose(level, game, random, nil); len(rest) > 0; rest = Choose(level, game, random, nil) {
				turn, game = append(turn, rest[0]), after(game, rest[0])
			}
			return turn
		})
		if turn := Choose(level, engine.NewGame(), random, nil); turn != nil {
			t.Errorf("%v plays %v before the roll", level, turn)
		}
	}
}

func TestASeedRepeatsTheChoice(t *testing.T) {
	game := parse(t, engine.NewGame().DFEN()+" PPN")
	for _, level := range Ladder() {
		if a, b := Choose(level, game, seeded(7), nil), Choose(level, game, seeded(7), nil); !slices.Equal(a, b) {
			t.Errorf("%v plays %v, then %v", level, a, b)
		}
	}
}

func TestGainIsWhatPlayingTheTurnWins(t *testing.T) {
	for _, dice := range []string{"PPP", "PPN", "PNN", "PRK", "PQR"} {
		game := parse(t, "1r2k3/P7/2n5/1PpPp3/3N4/8/8/4K2R w K c6e6 0 1 "+dice)
		spoils, before := spoilsOf(game), materialLead(game, engine.White)
		for turn := range game.Turns() {
			if got, want := spoils.gain(turn), materialLead(after(game, turn...), engine.White)-before; got != want {
				t.Fatalf("%v gains %d, want %d", turn, got, want)
			}
		}
	}
}

func TestAdvantage(t *testing.T) {
	for dfen, want := range map[string][2]float64{
		engine.NewGame().DFEN():                          {0.45, 0.55},
		"4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - -":   {0.85, 0.99},
		"k7/8/1N6/8/8/8/8/7K w - - 0 1":                  {0.75, 0.9},
		"k7/8/1N6/8/8/8/8/7K w - - 0 1 PPN":              {1, 1},
		"k7/8/1N6/8/8/8/8/7K w - - 0 1 PPK":              {0.55, 0.85},
		"k7/8/8/8/8/6n1/8/7K w - - 0 1 PPP":              {0.1, 0.25},
		"k7/8/8/8/8/8/8/QQQQQQQK b - - 100 60":           {0.5, 0.5},
		"7K/Q7/6Q1/1Q6/8/2Q1Q1Q1/Q7/k2Q1Q2 b - - 0 60 k": {0.95, 1},
	} {
		game := parse(t, dfen)
		white, black := Advantage(game, engine.White), Advantage(game, engine.Black)
		if white < want[0] || white > want[1] || math.Abs(white+black-1) > 1e-9 {
			t.Errorf("%s: white %.3f and black %.3f, want white within %v", dfen, white, black, want)
		}
	}
}

func TestParseLevel(t *testing.T) {
	for name, want := range map[string]Level{"easy": Easy, "medium": Medium, "hard": Hard, "expert": Expert} {
		if got, err := ParseLevel(name); got != want || err != nil || got.String() != name {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if _, err := ParseLevel("grandmaster"); err == nil {
		t.Error("an unknown level was accepted")
	}
}

var benchmarkRolls = map[string]string{
	"middlegame":       "r1bq2nr/ppppkppp/8/4p2Q/1bBnP2P/5N2/P1PP1PP1/RNBK2R1 b - h3 0 5 pkk",
	"nine-queens":      nineQueens,
	"queens-walledout": nineQueensWalledOut,
}

func BenchmarkChoose(b *testing.B) {
	for _, level := range []Level{Hard, Expert, Master} {
		for name, dfen := range benchmarkRolls {
			b.Run(level.String()+"/"+name, func(b *testing.B) {
				for game, random := parse(b, dfen), seeded(1); b.Loop(); {
					Choose(level, game, random, nil)
				}
			})
		}
	}
}

// BenchmarkExpertOutOfTime times the answer when the time is up from the start.
func BenchmarkExpertOutOfTime(b *testing.B) {
	for name, dfen := range benchmarkRolls {
		b.Run(name, func(b *testing.B) {
			for game, random := parse(b, dfen), seeded(1); b.Loop(); {
				Choose(Expert, game, random, func() bool { return true })
			}
		})
	}
}

func BenchmarkAdvantage(b *testing.B) {
	for name, dfen := range benchmarkRolls {
		b.Run(name, func(b *testing.B) {
			for game := parse(b, dfen); b.Loop(); {
				Advantage(game, engine.White)
			}
		})
	}
}
