package games

import (
	"fmt"
	"strings"
	"testing"
)

func from(t *testing.T, dfen string) Game {
	t.Helper()
	game, err := DiceChess(dfen)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestActionsAreDescribedForAnimationAndSpeech(t *testing.T) {
	const position = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9 "
	for _, c := range []struct{ dice, action, moved, spoken string }{
		{"PKK", "E5E6", "Pe5e6", "white pawn from e5 to e6"},
		{"PKK", "e5d6", "Pe5d6 xpd5", "white pawn from e5 takes the pawn on d5"},
		{"PPP", "b7a8n", "Pb7a8 xra8", "white pawn from b7 takes the rook on a8 and becomes a knight"},
		{"KRB", "e1g1", "Ke1g1 Rh1f1", "white king castles to g1"},
		{"KRB", "e1c1", "Ke1c1 Ra1d1", "white king castles to c1"},
	} {
		_, action, err := from(t, position+c.dice).Play(c.action)
		var moved []string
		for _, slide := range action.GetSlides() {
			moved = append(moved, slide.GetPiece()+slide.GetFrom()+slide.GetTo())
		}
		for _, capture := range action.GetCaptures() {
			moved = append(moved, "x"+capture.GetPiece()+capture.GetSquare())
		}
		if err != nil || strings.Join(moved, " ") != c.moved || action.GetSpoken().GetText() != c.spoken {
			t.Errorf("%s: got %v, %q, %v", c.action, moved, action.GetSpoken().GetText(), err)
		}
	}
}

func TestMovesTellTheCursorWhereToLand(t *testing.T) {
	got := map[string]string{}
	for _, move := range from(t, "4k3/8/5q2/3pP3/8/8/P7/4K3 w - d6 0 9 PBB").Moves() {
		got[move.Name] = fmt.Sprint(move.Capture, move.DoubleStep)
	}
	want := map[string]string{"a2a3": "0 false", "a2a4": "0 true", "e5d6": "1 false", "e5e6": "0 false", "e5f6": "9 false"}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGameNeverChanges(t *testing.T) {
	start := from(t, "")
	rolled, err := start.Roll([]byte{2, 5, 5})
	if err != nil {
		t.Fatal(err)
	}
	played, _, err := rolled.Play("b1c3")
	if err != nil {
		t.Fatal(err)
	}
	passed, err := played.Pass()
	if err != nil || !start.NeedsRoll() || len(rolled.Moves()) != 4 || played.Mover() != White || passed.Mover() != Black {
		t.Errorf("got %q, %q, %q, %v", start.Notation(), rolled.Notation(), played.Notation(), err)
	}
}

func TestBadRollsAreRefused(t *testing.T) {
	for _, faces := range [][]byte{nil, {1, 2}, {1, 2, 3, 4}, {0, 1, 2}, {1, 2, 7}} {
		if _, err := from(t, "").Roll(faces); err == nil {
			t.Errorf("%v was rolled", faces)
		}
	}
}
