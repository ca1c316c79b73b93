package bot

import (
	"math"
	"testing"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

const hangingQueen = "rnb1kbnr/pppp1ppp/8/4p3/7q/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 3"

func TestRankAgreesWithProspect(t *testing.T) {
	game := parse(t, hangingQueen+" NQK")
	ranked := Rank(game, nil)
	if len(ranked) < 2 || ranked[0].Turn[0].String() != "f3h4" {
		t.Fatalf("got %v", ranked)
	}
	for i, judged := range ranked {
		next := after(game, judged.Turn...)
		if err := next.EndTurn(); err != nil || math.Abs(judged.Chance+Prospect(next)-1) > 1e-9 || judged.Chance > ranked[max(i-1, 0)].Chance {
			t.Errorf("%v leaves the opponent %v, %v", judged, Prospect(next), err)
		}
	}
}

func TestRankOfACaptureAPassAndNoRoll(t *testing.T) {
	if got := Rank(parse(t, "k7/8/8/8/8/8/8/R2q3K w - - 0 1 RRR"), nil); len(got) != 1 || len(got[0].Turn) != 1 || got[0].Chance != 1 {
		t.Errorf("a capture: %v", got)
	}
	if got := Rank(parse(t, engine.NewGame().DFEN()+" QQK"), nil); len(got) != 1 || len(got[0].Turn) != 0 {
		t.Errorf("a pass: %v", got)
	}
	if got := Rank(engine.NewGame(), nil); got != nil {
		t.Errorf("no roll: %v", got)
	}
}

func TestLuckAveragesNothing(t *testing.T) {
	total := 0.0
	for _, roll := range judge.Rolls {
		game := parse(t, "4k3/p7/8/8/7q/5N2/4PPP1/4K3 w - - 0 3")
		if err := game.Roll([3]engine.Kind{roll.Dice[2], roll.Dice[0], roll.Dice[1]}); err != nil {
			t.Fatal(err)
		}
		total += float64(roll.Ways) * Luck(game)
	}
	if math.Abs(total) > 1e-9 {
		t.Errorf("the rolls' luck adds up to %v", total)
	}
	if good, poor := Luck(parse(t, hangingQueen+" NQK")), Luck(parse(t, hangingQueen+" QQK")); good < 0.03 || poor > -0.1 {
		t.Errorf("a knight's luck is %.3f, and a pass's %.3f", good, poor)
	}
}
