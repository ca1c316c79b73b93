package fairy

import (
	"fmt"
	"strings"
	"testing"
)

const zoo = `name = Zoo
start = r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R
[K]
name = King
moves = KisO0isO1isO2
[R]
name = Rook
moves = R
[P]
name = Pawn
moves = ifmnDfmWfceF
promotes = R, O
[O]
name = Ox
moves = NmpafsmpacabK
[V]
name = Valkyrie
moves = QudQafudQ
[W]
name = Double Knight
moves = NmamN
ep_on_joint = yes
`

func after(t *testing.T, definition, fen, moves string) *Game {
	t.Helper()
	game := must(must(ParseVariant(definition)).ParseFEN(fen))
	for name := range strings.FieldsSeq(moves) {
		var err error
		if game, _, err = game.Play(name); err != nil {
			t.Fatalf("%s: %v", fen, err)
		}
	}
	return game
}

func TestPlay(t *testing.T) {
	for _, c := range []struct{ name, fen, moves, want string }{
		{"a double step", "4k3/8/8/8/8/8/4P3/4K3 w - -", "e2e4", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1"},
		{"a double step on the king's rank", "4k3/8/8/8/8/8/P3K3/8 w - -", "a2a4", "4k3/8/8/8/P7/8/4K3/8 b - a3 0 1"},
		{"a double leap", "4k3/8/8/8/1p6/8/8/1W2K3 w - -", "b1e4/c3", "4k3/8/8/8/1p2W3/8/8/4K3 b - c3@e4 1 1"},
		{"caught halfway", "4k3/8/8/8/1p2W3/8/8/4K3 b - c3@e4", "b4c3", "4k3/8/8/8/8/2p5/8/4K3 w - - 0 2"},
		{"castling by none", "4k3/8/8/8/8/8/8/4K2R w K -", "e1e1", "4k3/8/8/8/8/8/8/3RK3 b - - 1 1"},
		{"castling by one", "4k3/8/8/8/8/8/8/4K2R w K -", "e1f1&h1", "4k3/8/8/8/8/8/8/4RK2 b - - 1 1"},
		{"a shot", "7k/4p3/8/8/3O4/8/8/4K3 w - -", "d4e6xe7", "7k/8/4O3/8/8/8/8/4K3 b - - 0 1"},
		{"a carried king cannot castle", "4k3/8/8/8/8/8/8/1V2K2R w K -", "b1e1@c1 e8d7 e1c1@e1", "8/3k4/8/8/8/8/8/2V1K2R b - - 3 2"},
		{"a promotion", "7k/P7/8/8/8/8/8/4K3 w - -", "a7a8o", "O6k/8/8/8/8/8/8/4K3 b - - 0 1"},
	} {
		if got := after(t, zoo, c.fen, c.moves).FEN(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		} else if again := after(t, zoo, got, "").FEN(); again != got {
			t.Errorf("%s: read back as %s", c.name, again)
		}
	}
}

func TestIllegalMoves(t *testing.T) {
	for _, c := range []struct{ name, fen, move string }{
		{"into an ox's shot", "4k3/8/8/8/3o4/8/8/7K w - -", "h1g2"},
		{"castling out of check", "k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1"},
		{"castling through check", "k4r2/8/8/8/8/8/8/4K2R w K -", "e1g1"},
		{"castling without the right", "4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1"},
		{"a pawn dropped on an end rank", "6k1/8/8/8/8/8/P7/V3K3 w - -", "a1a2@a1"},
		{"a swap with a twin", "4k3/8/8/8/8/8/V7/V3K3 w - -", "a1a2@a1"},
		{"a king dropped into check", "2r3k1/8/8/8/8/8/8/1V2K3 w - -", "b1e1@c1"},
		{"a pawn that stays one", "7k/P7/8/8/8/8/8/4K3 w - -", "a7a8"},
	} {
		if _, _, err := after(t, zoo, c.fen, "").Play(c.move); err == nil {
			t.Errorf("%s was allowed", c.name)
		}
	}
}

func TestEndings(t *testing.T) {
	capture := strings.Replace(zoo, "[K]", "win = capture\n[K]", 1)
	eager := strings.Replace(zoo, "moves = R\n", "moves = RiN\n", 1)
	const shuffle = "a1b1 h8g8 b1a1 g8h8 "
	for _, c := range []struct {
		definition, fen, moves string
		want                   Ending
	}{
		{zoo, "7k/6pp/8/8/8/8/8/R3K3 w - -", "a1a8", Checkmate},
		{zoo, "7k/8/8/2O5/8/8/8/4K3 w - -", "c5e6", Checkmate},
		{capture, "7k/8/8/2O5/8/8/8/4K3 w - -", "c5e6 h8h7", Ongoing},
		{capture, "7k/8/4O3/8/8/8/8/4K3 w - -", "e6g7xh8", RoyalCaptured},
		{zoo, "7k/7P/8/6K1/8/8/8/8 w - -", "g5g6", Stalemate},
		{zoo, "7k/8/8/8/8/8/8/R3K3 w - -", shuffle + "a1b1 h8g8 b1a1", Ongoing},
		{zoo, "7k/8/8/8/8/8/8/R3K3 w - -", shuffle + shuffle, Repetition},
		{eager, "7k/8/8/8/8/8/3K4/R7 w - -", shuffle + shuffle, Ongoing},
		{eager, "7k/8/8/8/8/8/3K4/R7 w - -", shuffle + shuffle + "a1b1", Repetition},
		{zoo, "7k/8/8/8/8/8/8/R3K3 w - - 99 80", "a1b1", NoProgress},
		{zoo, "7k/8/8/8/8/8/P7/4K3 b - - 0 2500", "h8h7", NoProgress},
		{zoo, "7k/8/8/8/8/8/4p3/4K3 w - -", "e1e2", NoProgress},
	} {
		if got := after(t, c.definition, c.fen, c.moves).Ending(); got != c.want {
			t.Errorf("%s %s: got ending %d, want %d", c.fen, c.moves, got, c.want)
		}
	}
}

func TestRefusedPositions(t *testing.T) {
	for fen, want := range map[string]string{
		"4k3/8/8/8/8/8/8/4K3":              "w or b",
		"4k3/8/8/4K3 w - -":                "has 8 ranks",
		"4k4/8/8/8/8/8/8/4K3 w - -":        "rank 8: it does not have exactly 8",
		"4k3/8/8/8/8/8/8/3QK3 w - -":       `rank 1: "Q" is not`,
		"8/8/8/8/8/8/8/4K3 w - -":          "needs its royal piece",
		"4k3/8/8/8/8/8/8/3KK3 w - -":       "a second K",
		"4k3/8/8/8/8/8/4R3/4K3 w - -":      "is in check",
		"4k3/8/8/8/8/8/8/4K3 w K -":        "castling right K",
		"4k3/8/8/8/8/8/8/4K3 w - e6":       "nothing there",
		"4k3/8/8/8/8/8/8/4K3 w - z9":       "not a square",
		"4k3/8/8/8/8/8/8/4K3 w - - -1 one": "counters",

		"4k3/8/8/4p3/8/8/8/4K3 w - e6" + strings.Repeat(",e6", 2000): "at most 4 KiB",
	} {
		if _, err := must(ParseVariant(zoo)).ParseFEN(fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", fen, err, want)
		}
	}
}

func TestNoGameStartsWithARoyalPieceToTakeByAFirstMove(t *testing.T) {
	const want = "has just moved is in check"
	sniper := strings.Replace(zoo, "moves = R\n", "moves = WifcR\n", 1)
	if _, err := must(ParseVariant(sniper)).ParseFEN("k7/8/8/8/8/8/8/R3K3 w Q -"); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("a position: got %v, want %q", err, want)
	}
	sniper = strings.Replace(sniper, "r3k2r/pppppppp/8/8/8/8/PPPPPPPP", "k7/8/8/8/8/8/8", 1)
	if _, err := ParseVariant(sniper); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("a set-up: got %v, want %q", err, want)
	}
}

func TestARoyalPieceCanLeaveAnEnPassantSquare(t *testing.T) {
	runner := strings.Replace(zoo, "moves = K", "moves = nnDK", 1)
	fen := after(t, runner, "4k3/8/8/8/8/8/P7/4K3 w - -", "e1e3").FEN()
	if again := after(t, runner, fen, "").FEN(); again != fen || !strings.Contains(fen, " e2 ") {
		t.Errorf("%s was read back as %s", fen, again)
	}
	_, err := must(ParseVariant(runner)).ParseFEN("4k3/8/8/8/8/3pK3/P7/8 b - e2")
	if err == nil || !strings.Contains(err.Error(), "is in check") {
		t.Errorf("a king that can be taken en passant: got %v", err)
	}
}

func TestRefusedDefinitions(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"name = Zoo", "", `line 1: "name = …" is missing`},
		{"name = Zoo", "name = Zoo\nname = Park", "line 2: name was already given on line 1"},
		{"name = Zoo", "name = Zoo\nsize = 13x8", "line 2: a board has 2 to 12"},
		{"name = Zoo", "name = Zoo\nsize = big", "line 2: size is files by ranks"},
		{"name = Zoo", "name = Zoo\nwin = soon", "line 2: win is mate or capture"},
		{"name = Zoo", "name = Zoo\nroyal = Q", "line 2: royal: there is no section [Q]"},
		{"name = Zoo", "name = Zoo\npromotion_ranks = 5", "line 2: promotion_ranks is a number from 1 to 4"},
		{"name = Zoo", "name = Zo\xe9", "line 1: this is not UTF-8"},
		{"name = Zoo", "name = \x1b[31m", "line 1: it holds a control character"},
		{"Zoo\n", "Zoo\r", "line 1: lines must end in LF or CRLF"},
		{"r3k2r", "r3k2q", `line 2: start: rank 8: "q"`},
		{"[R]", "[Rook]", "line 6: a piece's section"},
		{"[R]", "[k]", "line 6: there is already a piece K"},
		{"name = Rook", "name = king", "line 7: there is already a piece called"},
		{"moves = R", "", `line 6: "moves = …" is missing`},
		{"moves = R", "move = R", `line 8: "move" is not one of the keys`},
		{"moves = R", "moves R", `line 8: "moves R" is not a`},
		{"moves = R", "moves = xR", "line 8: moves: character 1: 'x'"},
		{"moves = R", "moves = aQ", "line 2: start: one side's pieces have too many paths"},
		{"moves = R", "moves = R\nvalue = NaN", "line 9: value is in pawns"},
		{"R, O", "R K", "line 12: the royal piece"},
		{"R, O", "R R", "line 12: promotes lists"},
		{"[R]", strings.Repeat("#", MaxDefinition), "at most 8 KiB"},
	} {
		if _, err := ParseVariant(strings.Replace(zoo, c.old, c.changed, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.changed, err, c.want)
		}
	}
}

func FuzzParseVariant(f *testing.F) {
	f.Add(zoo, "4k3/8/8/8/1p2W3/8/8/R3K3 b Q c3@e4 1 1")
	f.Add(ruled(race+"; checks = 2; castling = c1 e1 f1 / none", "moves_on = a2-f2: ifmnD", "promotes = R / none"), "5k/6/6/6/6/R1K2R w K - 1+2 0 1")
	f.Add(ruled(giveaway+"; promotion = optional; wins_draws = black", "region = a1-f5", "progress = one_way"), "n5/6/6/6/6/R5 w - -")
	f.Fuzz(func(t *testing.T, definition, fen string) {
		variant, err := ParseVariant(definition)
		if err != nil {
			return
		}
		game, err := variant.ParseFEN(fen)
		if err != nil {
			game = variant.Start()
		}
		for turn := 0; turn < 6 && game.Ending() == Ongoing; turn++ {
			entries := game.Entries()
			if game, _, err = game.Play(entries[len(fen)%len(entries)].Name); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func ExampleEntries() {
	lion, _ := ParseMovement("KNADcaKcabKmabK")
	board, _ := NewBoard(2, 2)
	a1, _ := board.Square("a1")
	a2, _ := board.Square("a2")
	_ = board.Put(a1, 'L', false)
	_ = board.Put(a2, 'p', false)
	for _, entry := range Entries(lion.Moves(board, a1)) {
		fmt.Printf("%s %v\n", entry.Name, entry.Clicks)
	}
	// Unordered output:
	// a1b1 [a1 b1]
	// a1b2 [a1 b2]
	// a1a2 [a1 a2 a2]
	// a1b1xa2 [a1 a2 b1]
	// a1b2xa2 [a1 a2 b2]
	// a1a1xa2 [a1 a2 a1]
	// a1a1 [a1 a1]
}
