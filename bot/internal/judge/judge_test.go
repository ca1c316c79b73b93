package judge

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/engine"
)

// randomPositions returns the positions between the turns of seeded random games.
func randomPositions(t testing.TB, games int) (positions []engine.Game) {
	random := rand.New(rand.NewPCG(1, 0))
	for range games {
		for game := engine.NewGame(); game.Outcome() == engine.Ongoing && len(positions) < 30*games; {
			positions = append(positions, game)
			err := game.Roll(Rolls[random.IntN(len(Rolls))].Dice)
			for actions := game.Actions(nil); err == nil && len(actions) > 0; actions = game.Actions(nil) {
				err = game.Play(actions[random.IntN(len(actions))])
			}
			if err == nil && game.Outcome() == engine.Ongoing {
				err = game.EndTurn()
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return positions
}

func measured(game engine.Game) *Features {
	board, features := BoardOf(&game), new(Features)
	features.Measure(&board)
	return features
}

func parse(t *testing.T, dfen string) engine.Game {
	game, err := engine.ParseDFEN(dfen)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestRollsCoverEveryWayOnce(t *testing.T) {
	if all := rollSet(1<<len(Rolls) - 1); len(Rolls) != 56 || all.ways() != OrderedRolls {
		t.Errorf("%d rolls fall in %d ways", len(Rolls), all.ways())
	}
	if ways := holding[rook][anyDie][anyDie].ways(); ways != 91 {
		t.Errorf("%d rolls show a rook, want 91", ways)
	}
}

func TestEstimatedDangerIsCloseToExact(t *testing.T) {
	positions := randomPositions(t, 100)
	var exact, high, missed float64
	for _, game := range positions {
		switch miss := game.Danger(game.Mover()) - measured(game).Danger; {
		case miss == 0:
			exact++
		case miss < 0:
			high++
		default:
			missed += float64(miss)
		}
	}
	n := float64(len(positions))
	t.Logf("of %.0f: %.3f exact, %.3f too high, %.2f rolls missed on average", n, exact/n, high/n, missed/n)
	if exact/n < 0.85 || high/n > 0.03 || missed/n > 0.5 {
		t.Error("want 0.85 exact, and at most 0.03 too high and 0.5 missed")
	}
}

func TestColourAndWingDoNotMatter(t *testing.T) {
	want := Tuned().LogOdds(measured(parse(t, "r3k3/1pp2q2/2n5/8/3P2b1/5N2/PP3PP1/2R1QK2 w - -")).List())
	for _, dfen := range []string{
		"2r1qk2/pp3pp1/5n2/3p2B1/8/2N5/1PP2Q2/R3K3 b - -",
		"3k3r/2q2pp1/5n2/8/1b2P3/2N5/1PP3PP/2KQ1R2 w - -",
	} {
		if got := Tuned().LogOdds(measured(parse(t, dfen)).List()); got != want {
			t.Errorf("%s: %v, want %v", dfen, got, want)
		}
	}
}

func TestAFullBoardIsJudged(t *testing.T) {
	dfen := "knnnnnnn/" + strings.Repeat("nnnnnnnn/", 2) + strings.Repeat("QQQQQQQQ/", 4) + "QQQQQQQK w - -"
	features := measured(parse(t, dfen)).List()
	beyond := slices.ContainsFunc(features, func(f Feature) bool { return f.Input >= Inputs })
	if logOdds := Tuned().LogOdds(features); beyond || math.IsNaN(logOdds) || logOdds <= 0 {
		t.Errorf("log odds %v from %v", logOdds, features)
	}
}

func BenchmarkJudge(b *testing.B) {
	positions, network := randomPositions(b, 20), Tuned()
	var features Features
	for i := 0; b.Loop(); i++ {
		board := BoardOf(&positions[i%len(positions)])
		features.Measure(&board)
		network.LogOdds(features.List())
	}
}
