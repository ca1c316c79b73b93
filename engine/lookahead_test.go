package engine

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// atEveryStep calls check at each point of the turns of seeded games.
func atEveryStep(t *testing.T, games int, check func(Game)) {
	playAtRandom(t, games, func(game *Game, random *rand.Rand) {
		for check(*game); game.acting(); check(*game) {
			actions := game.Actions(nil)
			if err := game.Play(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func finished(t *testing.T, game Game, turn []Action) Game {
	for _, action := range turn {
		if err := game.Play(action); err != nil {
			t.Fatalf("%s: %v", game.DFEN(), err)
		}
	}
	if err := game.EndTurn(); err != nil && game.Outcome() == Ongoing {
		t.Fatalf("%s: %v", game.DFEN(), err)
	}
	return game
}

func TestSuccessorsAreWhereTheTurnsLead(t *testing.T) {
	turns, yielded := 0, 0
	atEveryStep(t, 6, func(game Game) {
		want, got := map[string]bool{}, map[string]bool{}
		note := func(set map[string]bool, next Game) {
			next.board.clock = 0
			set[next.DFEN()] = true
		}
		for turn := range game.Turns() {
			note(want, finished(t, game, turn))
			turns++
		}
		if len(want) == 0 && game.Outcome() == Ongoing {
			note(want, finished(t, game, nil))
		}
		for turn, next := range game.Successors() {
			if played := finished(t, game, turn); played.DFEN() != next.DFEN() || played.Outcome() != next.Outcome() {
				t.Fatalf("%s: %v leads to %s, not %s", game.DFEN(), turn, played.DFEN(), next.DFEN())
			}
			note(got, next)
			yielded++
		}
		if !maps.Equal(got, want) {
			t.Fatalf("%s: %d successors, want %d", game.DFEN(), len(got), len(want))
		}
	})
	if yielded > turns/2 {
		t.Errorf("%d turns were merged into as many as %d", turns, yielded)
	}
}

func TestSuccessorsKeepTheOrdersThatDecideADraw(t *testing.T) {
	outcomes := map[Outcome]bool{}
	for _, next := range gameAfter(t, "k7/8/8/8/8/8/p7/R6K w - - 98 60 RR", "").Successors() {
		outcomes[next.Outcome()] = true
	}
	if !outcomes[Drawn] || !outcomes[Ongoing] || !outcomes[WhiteWins] {
		t.Errorf("got only %v", outcomes)
	}
}

func TestKingCaptureIsAShortestWin(t *testing.T) {
	wins := 0
	check := func(game Game) {
		shortest := 0
		for turn := range game.Turns() {
			if game.board.enemyKing().has(turn[len(turn)-1].To()) {
				if shortest == 0 || len(turn) < shortest {
					shortest = len(turn)
				}
			}
		}
		turn := game.KingCapture()
		if len(turn) != shortest || turn != nil && finished(t, game, turn).Outcome() == Ongoing {
			t.Fatalf("%s: got %v, want a win in %d", game.DFEN(), turn, shortest)
		}
		wins += min(shortest, 1)
	}
	atEveryStep(t, 60, check)
	for _, dfen := range []string{
		"5k2/8/8/8/8/8/8/4K2R w K - 0 1 RRK",
		"3k4/8/8/8/8/8/8/RN2K3 w Q - 0 1 RRK",
		"8/8/8/R2pP2k/8/8/8/K7 w - d6 0 1 PR",
		"8/1P6/k7/8/8/8/8/K7 w - - 0 1 PN",
		"k7/8/N7/8/B7/8/8/R6K w - - 0 1 NBR",
	} {
		check(gameAfter(t, dfen, ""))
	}
	if wins < 50 {
		t.Errorf("only %d positions had a win", wins)
	}
}
