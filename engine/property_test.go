package engine

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Positions that soon give castling, en passant, promotion and king captures.
var lively = []string{
	"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
	"r3k2r/1P1p1pp1/8/2P1P2P/p1p1p3/8/1P1P1Pp1/R3K2R w KQkq -",
	"4k3/p1p1p1p1/2n5/1P1P1P1P/1p1p1p1p/5N2/P1P1P1P1/4K3 b - -",
}

// playAtRandom calls turn on each roll of seeded games, and turn plays it out.
func playAtRandom(t *testing.T, games int, turn func(game *Game, random *rand.Rand)) {
	rolls := everyRoll()
	for seed := range games {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		game := gameAfter(t, lively[seed%len(lively)], "")
		for range 16 {
			if game.Roll(rolls[random.IntN(len(rolls))]) != nil {
				break
			}
			turn(&game, random)
			if err := game.EndTurn(); err != nil && game.Outcome() == Ongoing {
				t.Fatalf("seed %d: %s: %v", seed, game.DFEN(), err)
			}
		}
	}
}

func TestEveryStepAgreesWithTheReference(t *testing.T) {
	playAtRandom(t, 60, func(game *Game, random *rand.Rand) {
		start, naive := game.DFEN(), newReference(*game)
		legal := naive.legalTurns(game.roll[:])
		for played := 0; ; played++ {
			var turns, next []string
			for _, turn := range legal {
				if rest := turn.actions[played:]; len(rest) > 0 {
					turns, next = append(turns, strings.Join(rest, " ")), append(next, rest[0])
				}
			}
			slices.Sort(turns)
			slices.Sort(next)
			next = slices.Compact(next)
			if !slices.Equal(sortedActions(*game), next) || !slices.Equal(sortedTurns(*game), turns) {
				t.Fatalf("%s, now %s: actions %v, want %v, or other turns", start, game.DFEN(), sortedActions(*game), next)
			}
			checkPlayable(t, *game, legal)
			if len(next) == 0 {
				return
			}
			action := next[random.IntN(len(next))]
			if err := step(game, action); err != nil {
				t.Fatalf("%s: %v", start, err)
			}
			legal = slices.DeleteFunc(legal, func(turn referenceTurn) bool { return turn.actions[played] != action })
		}
	})
}

// A die is playable if some turn leaves fewer of its kind than there are from it onward.
func checkPlayable(t *testing.T, game Game, legal []referenceTurn) {
	count := func(dice []Kind, kind Kind) int {
		return len(slices.DeleteFunc(slices.Clone(dice), func(k Kind) bool { return k != kind }))
	}
	for i, die := range game.Dice() {
		want := !die.Spent && slices.ContainsFunc(legal, func(turn referenceTurn) bool {
			return count(turn.left, die.Kind) < count(game.roll[i:], die.Kind)
		})
		if die.Playable != want {
			t.Fatalf("%s: die %d of %v, want playable %v", game.DFEN(), i, game.Dice(), want)
		}
	}
}

func TestDangerCountsTheRollsThatWin(t *testing.T) {
	playAtRandom(t, 12, func(game *Game, random *rand.Rand) {
		want := 0
		for _, roll := range everyRoll() {
			trial := Game{board: game.board, move: game.move}
			trial.startTurn(roll)
			for turn := range trial.Turns() {
				if trial.board.enemyKing().has(turn[len(turn)-1].To()) {
					want++
					break
				}
			}
		}
		if got := game.Danger(game.Mover()); got != want {
			t.Fatalf("%s: danger %d, want %d", game.DFEN(), got, want)
		}
		for actions := game.Actions(nil); len(actions) > 0; actions = game.Actions(nil) {
			if err := game.Play(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
		}
	})
}
