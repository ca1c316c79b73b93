package rulebook

import (
	"slices"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func read(t *testing.T, variant *stored.Variant, in *text.Language) (all []string) {
	t.Helper()
	var library games.Library
	rules, err := library.Rules(variant)
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range Pages(rules, library.Outline(variant)) {
		for _, sentence := range page.Sentences {
			all = append(all, in.Word(sentence).GetText())
		}
	}
	return all
}

func TestXiangqisRulesInFull(t *testing.T) {
	want := []string{
		"The board is 9 by 10 squares.",
		"A river runs between ranks 5 and 6.",
		"White moves first.",
		"A side whose General is checkmated loses.",
		"A side that has no move and is not in check loses.",
		"A side that repeats a position by giving check at every move loses.",
		"The General may not face its rival along an open file or rank.",
		"The General may move only within d1–f3 (for Black, d8–f10).",
		"The Advisor may move only within d1–f3 (for Black, d8–f10).",
		"The Elephant may move only within a1–i5 (for Black, a6–i10).",
		"The Soldier has extra moves while it is on a6–i10 (for Black, a1–i5).",
		"There is no castling.",
		"The game is drawn when a position has come 3 times.",
		"It is drawn after 120 moves, by both sides together, with no capture or promotion.",
		"The players may agree to a draw.",
	}
	if got := read(t, variants.Shipped().Find("xiangqi"), text.English); !strings.Contains(got[0], "Simplified") || !slices.Equal(got[1:], want) {
		t.Errorf("they read\n%s", strings.Join(got, "\n"))
	}
}

func TestPiecesAreNamedInTheReadersLanguage(t *testing.T) {
	got := read(t, variants.Shipped().Find("orthodox"), text.Languages(nil).Tagged("ru"))
	if want := "На a8–h8 (у чёрных — a1–h1) фигура «Пешка» превращается в фигуру «Ферзь», «Ладья», «Слон» или «Конь»."; !slices.Contains(got, want) {
		t.Errorf("they read\n%s", strings.Join(got, "\n"))
	}
}

func TestEachKeyAddsItsSentence(t *testing.T) {
	const pieces = "\nstart = r3k3/p7/8/8/8/8/P7/R3K3\n[K]\nname = King\nmoves = K\n[R]\nname = Rook\nmoves = R\n[P]\nname = Pawn\nmoves = fmWfcF\npromotes = R\n"
	plain := read(t, &stored.Variant{Definition: "name = Test" + pieces}, text.English)
	for keys, want := range map[string]string{
		"first = black":                  "Black moves first.",
		"win = capture":                  "A side whose King is captured loses. There is no check.",
		"royal = none / K":               "For White only: It cannot be put in check, and any of its pieces may be captured.",
		"must_capture = yes":             "A side that can capture must do so.",
		"may_check = no":                 "No move may give check.",
		"checks = 3":                     "A side wins by giving check 3 times.",
		"checks = 0 / 1":                 "For Black only: A side wins by giving 1 check.",
		"checkmate = win":                "A side whose King is checkmated wins.",
		"castling = e1 c1 a1":            "The King can castle, ending on c1 (for Black, c8).",
		"promotion = optional":           "On a8–h8 (for Black, a1–h1), the Pawn may be promoted to Rook.",
		"goal = d4-e5\ngoal_piece = K":   "A side wins by bringing its King to d4–e5.",
		"goal = h8 / none":               "For White only: A side wins by bringing any piece to h8.",
		"goal = d4-e5\ngoal_piece = K/R": "For Black only: A side wins by bringing its Rook to d4–e5.",
		"goal = d4-e5\ngoal_count = 2":   "It needs 2 such pieces there at once.",
		"extinction = R P":               "A side that loses its last Pawn or Rook loses.",
		"extinction = all\nextinction_count = 1\nextinction_result = win": "A side whose pieces are down to 1 wins.",
		"line = 4": "A side that puts 4 of its pieces in an unbroken line wins.",
		"line = 3\nline_gaps = yes\nline_result = loss": "A side that puts 3 of its pieces on one line, however far apart, loses.",
		"line = 3\nline_pieces = R P":                   "Only its Pawn or Rook counts towards that.",
		"line = 3\nline_along = files ranks":            "A diagonal line does not count.",
		"repetition = win":                              "When a position has come 3 times, the side to move wins.",
		"wins_draws = black":                            "But Black wins what a lack of moves, repetition or the move limit would draw.",
	} {
		got := read(t, &stored.Variant{Definition: "name = Test\n" + keys + pieces}, text.English)
		if !slices.Contains(got, want) || slices.Contains(plain, want) {
			t.Errorf("%q does not add %q:\n%s", keys, want, strings.Join(got, "\n"))
		}
	}
}

func TestWhatADiagramCannotShowIsSaid(t *testing.T) {
	got := read(t, &stored.Variant{Definition: "name = Test\nstart = rk6/8/8/8/8/8/8/RK6\n[K]\nname = King\nmoves = K\n[R]\nname = Ring\nmoves = toR\n"}, text.English)
	for _, want := range []string{"The Ring can cross the left and right edges, as if they were joined.", "The Ring has moves that cannot attack the King."} {
		if !slices.Contains(got, want) {
			t.Errorf("they lack %q:\n%s", want, strings.Join(got, "\n"))
		}
	}
}
