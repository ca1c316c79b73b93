package engine

import (
	"slices"
	"strings"
	"testing"
)

func TestLegalTurns(t *testing.T) {
	for name, c := range map[string]struct{ dfen, played, want string }{
		"a short turn must capture the king": {"8/8/2kN4/3p4/4P3/8/8/4K3 w - - 0 30 PPP", "", "e4d5 d5c6,e4e5 e5e6 e6e7"},
		"and then has no other way on":       {"8/8/2kN4/3p4/4P3/8/8/4K3 w - - 0 30 PPP", "e4d5", "d5c6"},
		"no promotion on the king":           {"3kn3/4P3/8/8/8/8/8/4K3 w - - 0 1 PPP", "", "e7d8"},
		"promotion is to four kinds":         {"k7/4P3/8/8/8/8/8/4K3 w - - 0 1 P", "", "e7e8b,e7e8n,e7e8q,e7e8r"},
		"en passant":                         {"k7/8/8/3pP3/8/8/8/4K3 w - d6 0 1 P", "", "e5d6,e5e6"},
		"not by a pawn that has moved":       {"k7/8/8/3p4/4P3/8/8/4K3 w - d6 0 1 PP", "e4e5", "e5e6"},
		"not onto an occupied target":        {"k7/8/3N4/3pP3/8/8/8/4K3 w - d6 0 1 P", "", "e5e6"},
		"but onto a vacated one":             {"k7/8/3N4/3pP3/8/8/8/4K3 w - d6 0 1 PN", "d6b5", "e5d6,e5e6"},
		"a pass":                             {"k7/8/8/8/8/8/8/4K3 w - - 0 1 PNQ", "", ""},
	} {
		if got := strings.Join(sortedTurns(gameAfter(t, c.dfen, c.played)), ","); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestPositionAfter(t *testing.T) {
	for name, c := range map[string]struct {
		dfen, played, want string
		outcome            Outcome
	}{
		"castling spends two dice":  {"4kr2/8/8/8/8/8/P7/4K2R w K - 3 9 PRK", "e1g1", "4kr2/8/8/8/8/8/P7/5RK1 w - - 4 9 P", Ongoing},
		"rooks lose their rights":   {"r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 3 9 R", "a1a8", "R3k2r/8/8/8/8/8/8/4K2R w Kk - 0 9", Ongoing},
		"targets pile up":           {"k7/8/8/4p3/8/8/P1P5/K7 w - e6 0 9 PP", "c2c4 a2a4", "k7/8/8/4p3/P1P5/8/8/K7 w - a3c3e6 0 9", Ongoing},
		"and expire":                {"k7/8/8/4p3/8/8/P1P5/K7 w - e6 0 9 PP", "c2c4 a2a4 end", "k7/8/8/4p3/P1P5/8/8/K7 b - a3c3 0 9", Ongoing},
		"a pawn leaves its target":  {"k7/8/8/8/8/8/4P3/K7 w - - 0 9 PP", "e2e4 e4e5", "k7/8/8/4P3/8/8/8/K7 w - - 0 9", Ongoing},
		"a captured pawn does too":  {"k7/8/8/R3p3/8/8/8/K7 w - e6 0 9 R", "a5e5", "k7/8/8/4R3/8/8/8/K7 w - - 0 9", Ongoing},
		"a promoted piece moves on": {"k7/4P3/8/8/8/8/8/K7 w - - 0 9 PBB", "e7e8b e8h5", "k7/8/8/7B/8/8/8/K7 w - - 1 9 B", Ongoing},
		"a pass keeps the clock":    {"k7/8/8/8/8/8/8/K7 b - - 7 9 qqq", "end", "k7/8/8/8/8/8/8/K7 w - - 7 10", Ongoing},
		"the clock sticks":          {"k7/8/8/8/8/8/8/K7 w - - 126 9 KKK", "a1a2 a2a3", "k7/8/8/8/8/K7/8/8 w - - 127 9 K", Ongoing},
		"a pawn takes the king":     {"4k2r/3P4/8/p7/8/8/8/K7 w k a6 4 9 PKK", "d7e8", "4P2r/8/8/p7/8/8/8/K7 w - a6 0 9", WhiteWins},
		"black wins":                {"8/8/8/8/8/8/k7/K7 b - - 99 9 kkk", "a2a1", "8/8/8/8/8/8/8/k7 b - - 0 9", BlackWins},
		"drawn by the clock":        {"k7/8/8/8/8/8/8/K7 w - - 99 9 K", "a1a2 end", "k7/8/8/8/8/8/K7/8 b - - 100 9", Drawn},
		"turn 4,999 plays on":       {"k7/8/8/8/8/8/8/K7 w - - 0 2500 Q", "end", "k7/8/8/8/8/8/8/K7 b - - 0 2500", Ongoing},
		"turn 5,000 draws":          {"k7/8/8/8/8/8/8/K7 b - - 0 2500 q", "end", "k7/8/8/8/8/8/8/K7 w - - 0 2501", Drawn},
	} {
		if game := gameAfter(t, c.dfen, c.played); game.DFEN() != c.want || game.Outcome() != c.outcome {
			t.Errorf("%s: got %s (%d), want %s (%d)", name, game.DFEN(), game.Outcome(), c.want, c.outcome)
		}
	}
}

func TestRefusalsNameTheRuleAndChangeNothing(t *testing.T) {
	const board = "3k4/P3P3/8/8/8/8/8/4K2R w K - 0 1 "
	for _, c := range []struct{ dice, played, refused, want string }{
		{"-", "", "e1e2", "not been rolled"},
		{"-", "", "end", "not been rolled"},
		{"K", "", "end", "not finished"},
		{"K", "", "d8d7", "white has no piece on d8"},
		{"K", "", "h1h2", "no unspent die shows a rook"},
		{"K", "", "e1e3", "cannot move to e3"},
		{"K", "", "e1g1", "castling needs"},
		{"K", "", "e1e9", "not an action"},
		{"P", "", "a7a8k", "not an action"},
		{"P", "", "a7a8", "must promote"},
		{"P", "", "e7d8q", "without capturing the king"},
		{"PBB", "", "a7a8q", "as many dice as it can"},
		{"PK", "e7d8", "e1e2", "game is over"},
		{"PK", "e7d8", "end", "game is over"},
	} {
		game := gameAfter(t, board+c.dice, c.played)
		before := game
		if err := step(&game, c.refused); err == nil || !strings.Contains(err.Error(), c.want) || game != before {
			t.Errorf("%+v: got %v and %s", c, err, game.DFEN())
		}
	}
}

func TestRollRefusals(t *testing.T) {
	for dfen, roll := range map[string][3]Kind{
		"k7/8/8/8/8/8/8/K7 w - - 0 1":   {1, 0, 1},
		"k7/8/8/8/8/8/8/K7 b - - 0 1":   {1, 1, 7},
		"k7/8/8/8/8/8/8/K7 w - - 0 1 K": {1, 1, 1},
		"k7/8/8/8/8/8/8/K7 w - - 100 1": {1, 1, 1},
	} {
		if game := gameAfter(t, dfen, ""); game.Roll(roll) == nil {
			t.Errorf("%s accepted %v", dfen, roll)
		}
	}
}

func TestDiceKeepTheirOrder(t *testing.T) {
	game := gameAfter(t, "k7/8/4p3/8/4P3/8/8/K7 w - - 0 1 PKP", "a1a2")
	want := []Die{{Kind: Pawn, Playable: true}, {Kind: King, Spent: true}, {Kind: Pawn}}
	if got := game.Dice(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEightIn27FirstRollsPass(t *testing.T) {
	passes := 0
	for _, roll := range everyRoll() {
		if game := NewGame(); game.Roll(roll) == nil && game.EndTurn() == nil {
			passes++
		}
	}
	if passes != 64 {
		t.Errorf("%d of 216 rolls pass, want 64", passes)
	}
}

func TestNineQueens(t *testing.T) {
	turns := 0
	for range gameAfter(t, nineQueens, "").Turns() {
		turns++
	}
	if turns != 3_874_815 {
		t.Errorf("got %d turns", turns)
	}
}

func TestOneDirectAttackIsDanger91(t *testing.T) {
	game := gameAfter(t, "k7/8/1N6/8/8/8/8/7K b - -", "")
	if white, black := game.Danger(White), game.Danger(Black); white != 91 || black != 0 {
		t.Errorf("got %d and %d, want 91 and 0", white, black)
	}
}

func TestHotPathsDoNotAllocate(t *testing.T) {
	buffer := make([]Action, 0, 64)
	allocations := testing.AllocsPerRun(10, func() {
		game := NewGame()
		if game.Roll([3]Kind{Pawn, Knight, Bishop}) != nil || game.Play(game.Actions(buffer)[0]) != nil || game.Danger(Black) != 0 {
			t.Error("the opening went wrong")
		}
	})
	if allocations != 0 {
		t.Errorf("got %v allocations", allocations)
	}
}
