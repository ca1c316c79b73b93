package arena

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/engine"
)

func entrant(t *testing.T, name string, limits Limits) Entrant {
	t.Helper()
	e, err := ParseEntrant(name, limits)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func runMatch(t *testing.T, m Match) (tally Tally, forfeits []string) {
	t.Helper()
	m.Progress = func(Tally) {}
	m.Forfeited = func(_ int, player string, cause error) { forfeits = append(forfeits, player+": "+cause.Error()) }
	tally, err := m.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return tally, forfeits
}

func TestALevelDrawsAMatchWithItselfExactly(t *testing.T) {
	medium := entrant(t, "medium", Limits{})
	tally, _ := runMatch(t, Match{A: medium, B: medium, Games: 20, Seed: 3, Parallel: 2})
	if low, high := tally.Interval(); tally.Score() != 0.5 || tally.Games() != 20 || !(low < 0.4 && high > 0.6) {
		t.Errorf("got %+v, from %v to %v", tally, low, high)
	}
}

func TestTheSeedFixesAMatchHoweverParallel(t *testing.T) {
	match := Match{A: entrant(t, "medium", Limits{}), B: entrant(t, "easy", Limits{}), Games: 41, Seed: 5, Parallel: 1}
	alone, _ := runMatch(t, match)
	match.Parallel = 7
	together, _ := runMatch(t, match)
	if alone.pairs != together.pairs || alone.turns != together.turns || alone.Games() != 41 || alone.Score() < 0.7 {
		t.Errorf("got %+v and %+v", alone, together)
	}
}

func TestTheDiceDoNotDependOnThePlayers(t *testing.T) {
	rolls := func(level string, deal uint64) (faces []engine.Kind) {
		player := entrant(t, level, Limits{}).New()
		if _, err := Play(t.Context(), player, player, 1, deal, func(game engine.Game, _ []engine.Action) {
			for _, die := range game.Dice() {
				faces = append(faces, die.Kind)
			}
		}); err != nil {
			t.Fatal(err)
		}
		return faces[:12]
	}
	if easy := rolls("easy", 0); !slices.Equal(easy, rolls("medium", 0)) || slices.Equal(easy, rolls("easy", 1)) {
		t.Error("a deal should have its own dice, the same for all players")
	}
}

func TestAnInterruptedMatchKeepsItsWholePairs(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	easy := entrant(t, "easy", Limits{})
	match := Match{A: easy, B: easy, Games: 100, Parallel: 1, Progress: func(Tally) { stop() }}
	if tally, err := match.Run(ctx); tally.Games() != 2 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v and %v", tally, err)
	}
}

// In most of these pairs the dice decide, and so one colour wins both games.
func TestTheIntervalCoversTheTruthAndGainsFromPairing(t *testing.T) {
	const trials, pairs, truth = 2000, 100, 0.6
	random, covered, widths := rand.New(rand.NewPCG(1, 2)), 0, 0.0
	for range trials {
		var tally Tally
		for range pairs {
			games := []Game{{Outcome: engine.WhiteWins}, {Outcome: engine.WhiteWins}}
			if lot := random.Float64(); lot < 0.25 {
				games[1].Outcome = engine.BlackWins
			} else if lot < 0.3 {
				games[0].Outcome = engine.BlackWins
			}
			tally.addPair(games)
		}
		low, high := tally.Interval()
		widths += high - low
		if low <= truth && truth <= high {
			covered++
		}
	}
	unpaired := 2 * 1.96 * math.Sqrt(truth*(1-truth)/(2*pairs))
	if share := float64(covered) / trials; share < 0.93 || share > 0.97 || widths/trials > 0.8*unpaired {
		t.Errorf("covered %v, with a width of %v against %v unpaired", share, widths/trials, unpaired)
	}
}
