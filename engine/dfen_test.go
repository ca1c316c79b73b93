package engine

import (
	"strings"
	"testing"
)

func TestDFENIsWrittenOneWay(t *testing.T) {
	const board = "r3k3/8/8/4p3/P1P5/8/8/4K2R "
	for read, written := range map[string]string{
		"w - -":              "w - - 0 1",
		"w - - 5":            "w - - 5 1",
		"w qK e6c3a3 5 9 -":  "w Kq a3c3e6 5 9",
		"b KQkq - 500 9 KpN": "b Kq - 127 9 pnk",
		" w\t- -  0 1 qp\r":  "w - - 0 1 PQ",
	} {
		if got := gameAfter(t, board+read, "").DFEN(); got != board+written {
			t.Errorf("%q is written as %q, want %q", read, got, written)
		}
	}
}

var badDFENs = map[string]string{
	"":                                  "4 to 7 fields",
	"k7/8/K7 w - -":                     "8 ranks, not 3",
	"k7/8/8/8/8/8/8/K8 w - -":           "rank 1 needs 8 squares, not 9",
	"k7/8/8/8/8/8/x7/K7 w - -":          "'x' on rank 2",
	"8/8/8/8/8/8/8/K7 w - -":            "black needs one king, not 0",
	"k7/8/8/8/8/8/8/KK6 w - -":          "white needs one king, not 2",
	"kP6/8/8/8/8/8/8/K7 w - -":          "pawn cannot stand on b8",
	"k7/8/8/8/8/8/8/K7 white - -":       "w or b",
	"k7/8/8/8/8/8/8/K7 w KxQ -":         "castling rights",
	"k7/8/8/8/8/8/8/K7 w - e":           "squares such as",
	"k7/8/8/8/8/8/8/K7 w - e4":          "rank 3 or 6",
	"k7/8/8/4P3/8/8/8/K7 w - e6":        "e6 has no pawn",
	"k7/8/8/8/8/8/8/K7 w - - -1":        "half-move clock",
	"k7/8/8/8/8/8/8/K7 w - - 0 0":       "move number",
	"k7/8/8/8/8/8/8/K7 w - - 0 1 123":   "letters of PNBRQK",
	"k7/8/8/8/8/8/8/K7 w - - 0 1 PPPP":  "more than three",
	"k7/8/8/8/8/8/8/K7 w - - 0 1 P P P": "4 to 7 fields",
}

func TestBadDFENNamesTheCause(t *testing.T) {
	for dfen, want := range badDFENs {
		if _, err := ParseDFEN(dfen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", dfen, err, want)
		}
	}
}

// Whatever ParseDFEN accepts must be written back stably and be playable.
func FuzzParseDFEN(f *testing.F) {
	f.Add(nineQueens)
	f.Add("r3k2r/1P6/8/pPpP4/8/8/8/R3K2R w KQkq a6c6 0 12 PRK")
	for dfen := range badDFENs {
		f.Add(dfen)
	}
	f.Fuzz(func(t *testing.T, dfen string) {
		game, err := ParseDFEN(dfen)
		if err != nil {
			return
		}
		for game.Outcome() == Ongoing {
			if again := gameAfter(t, game.DFEN(), "").DFEN(); again != game.DFEN() {
				t.Fatalf("%s is read back as %s", game.DFEN(), again)
			}
			actions := game.Actions(nil)
			if len(actions) == 0 {
				return
			}
			if err := game.Play(actions[len(dfen)%len(actions)]); err != nil {
				t.Fatal(err)
			}
		}
	})
}
