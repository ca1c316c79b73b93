package fairy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// ruled is a small game with more keys in its head, and in its pawn's section.
func ruled(head string, pawn ...string) string {
	return "name = Ruled\nsize = 6x6\nstart = r2k1r/1pppn1/6/6/1NPPP1/R1K2R\n" + strings.ReplaceAll(head, "; ", "\n") + `
[K]
name = King
moves = K
[R]
name = Rook
moves = R
[N]
name = Knight
moves = N
[P]
name = Pawn
moves = fmWfceF
` + strings.Join(pawn, "\n")
}

const (
	race     = "goal = a6-f6; goal_piece = K"
	giveaway = "royal = none; must_capture = yes; extinction = all; extinction_result = win; stalemate = win"
)

func TestGoalsAndResults(t *testing.T) {
	const (
		shuffle = "a1b1 f6e6 b1a1 e6f6 "
		checks  = "a5a6 f6f5 a6a5 f5f6 "
		rook    = "5k/6/6/6/6/R1K3 w - -"
	)
	for _, c := range []struct {
		head, fen, moves string
		ending           Ending
		outcome          Outcome
	}{
		{race, "6/K5/6/6/5k/6 w - -", "a5a6", GoalReached, Lost},
		{race, "6/K5/6/6/5k/6 b - -", "f2f1", GoalReached, Lost},
		{race, "6/R5/K5/6/5k/6 w - -", "a5a6", Ongoing, Undecided},
		{race + "; goal_reply = yes", "6/K5/6/6/5k/6 w - -", "a5a6", Ongoing, Undecided},
		{race + "; goal_reply = yes", "6/K5/6/6/5k/6 w - -", "a5a6 f2f1", GoalReached, Drawn},
		{race + "; goal_reply = yes", "6/K5/6/6/5k/6 w - -", "a5a6 f2f3", GoalReached, Won},
		{race + "; goal_reply = yes", "6/K5/6/5k/6/6 w - -", "a5a6", GoalReached, Lost},
		{race + "; goal_reply = yes", "6/K5/6/6/5k/6 b - -", "f2f1", GoalReached, Lost},
		{race + "; goal_reply = yes; wins_draws = white", "6/K5/6/6/5k/6 w - -", "a5a6 f2f1", GoalReached, Won},
		{"goal = e6 f6 / none; goal_count = 2", "5N/6/6/k5/6/2K1R1 w - -", "e1e6", GoalReached, Lost},
		{"goal = e6 f6; goal_count = 2", "5n/6/6/k5/6/2K1R1 w - -", "e1e6", Ongoing, Undecided},
		{"goal = e6 f6; goal_count = 2; goal_blocked = yes", "5n/6/6/k5/6/2K1R1 w - -", "e1e6", GoalReached, Lost},
		{"extinction = N R", "n3rk/6/6/6/6/RNK3 w - -", "a1a6", Extinct, Lost},
		{"extinction = all; extinction_count = 1; extinction_result = win", "n4k/6/6/6/6/RNK3 w - -", "a1a6", Extinct, Won},
		{giveaway, "n5/6/6/6/6/R5 w - -", "a1a6", Extinct, Won},
		{giveaway, "6/6/p5/6/P5/6 w - -", "a2a3", Stalemate, Won},
		{"bare_royal = loss", "n5/5k/6/6/6/RNK3 w - -", "a1a6", Extinct, Lost},
		{"bare_royal = loss", "n5/1k4/6/6/6/R1K3 w - -", "a1a6 b5a6", Extinct, Drawn},
		{"bare_royal = loss", "n5/1k4/6/6/6/R1K3 w - -", "a1a6 b5b4", Extinct, Won},
		{"checks = 2", rook, "a1a6 f6f5", Ongoing, Undecided},
		{"checks = 2", rook, "a1a6 f6f5 a6a5", ChecksGiven, Lost},
		{"checks = 2", rook + " 1+2", "a1a6", ChecksGiven, Lost},
		{"checks = 0 / 1", rook, "a1a6", Ongoing, Undecided},
		{"stalemate = loss", "5k/R5/3K2/6/6/6 w - -", "a5e5", Stalemate, Lost},
		{"checkmate = win", "5k/6/5K/6/6/R5 w - -", "a1a6", Checkmate, Won},
		{"repetitions = 2; repetition = loss", rook, shuffle, Repetition, Lost},
		{"repetitions = 0", rook, shuffle + shuffle + shuffle, Ongoing, Undecided},
		{"wins_draws = black", rook, shuffle + shuffle, Repetition, Lost},
		{"wins_draws = white; quiet_moves = 4", rook, shuffle, NoProgress, Won},
		{"quiet_moves = 0", rook + " 400 300", "a1b1", Ongoing, Undecided},
		{"perpetual_check = loss", rook, shuffle + shuffle, Repetition, Drawn},
		{"perpetual_check = loss", "5k/R5/6/6/6/2K3 w - -", checks + checks, PerpetualCheck, Lost},
		{"perpetual_check = loss", "5k/6/R5/6/6/2K3 w - -", "a4a6 f6f5 a6a5 f5f6 " + checks + "a5a6", PerpetualCheck, Won},
		{"stalemate = loss", "5k/6/6/6/2p3/2K3 w - -", "c1c2", Ongoing, Undecided},
	} {
		if game := after(t, ruled(c.head), c.fen, c.moves); game.Ending() != c.ending || game.Outcome() != c.outcome {
			t.Errorf("%s, %s, %s: got ending %d and outcome %d", c.head, c.fen, c.moves, game.Ending(), game.Outcome())
		}
	}
}

func TestLines(t *testing.T) {
	const rank, gap, diagonal = "5k/6/6/6/R5/1NK3 w - -", "5k/6/6/6/R5/1N1K2 w - -", "5k/6/R5/6/1N4/2K3 w - -"
	for _, c := range []struct {
		keys, fen, move string
		want            Outcome
	}{
		{"", rank, "a2a1", Lost},
		{"", diagonal, "a4a3", Lost},
		{"", "5k/6/R5/6/1N4/1K4 w - -", "a4b4", Undecided},
		{"line_along = files", "5k/6/6/R5/1N4/1K4 w - -", "a3b3", Lost},
		{"line_along = files ranks", diagonal, "a4a3", Undecided},
		{"line_pieces = R N", rank, "a2a1", Undecided},
		{"line_gaps = yes; line_result = loss", gap, "a2a1", Won},
	} {
		definition := strings.Replace(ruled("line = 3; "+c.keys), "r2k1r/1pppn1/6/6/1NPPP1/R1K2R", "5k/6/6/6/6/K5", 1)
		if game := after(t, definition, c.fen, c.move); game.Outcome() != c.want || (game.Ending() == LinedUp) != (c.want != Undecided) {
			t.Errorf("%s, %s: got ending %d and outcome %d", c.keys, c.fen, game.Ending(), game.Outcome())
		}
	}
}

func TestRulesThatAddOrForbidMoves(t *testing.T) {
	const castles = "castling = c1 e1 f1, c1 b1 a1 / d6 b6 a6"
	for _, c := range []struct{ head, pawn, fen, from, want string }{
		{"must_capture = yes", "", "5k/6/n5/6/6/R1K3 w - -", "", "a1a4"},
		{"must_capture = yes", "", "2r2k/6/6/6/p1R3/2K3 w - -", "c2", "c2c6"},
		{"may_check = no", "", "5k/6/6/6/K5/4R1 w - -", "e1", "e1a1 e1b1 e1c1 e1d1 e1e2 e1e3 e1e4 e1e5"},
		{"royals_may_face = no", "", "1k4/6/6/6/6/K5 w - -", "a1", "a1a2"},
		{"royals_may_face = no", "", "k5/6/6/N5/6/K5 w - -", "a3", ""},
		{"promotion_zone = a5-f6; promotion = optional", "promotes = N", "5k/6/P5/6/6/K5 w - -", "a4", "a4a5 a4a5n"},
		{"", "promotes = N / R", "5k/6/6/6/3p2/K5 b - -", "d2", "d2d1r"},
		{"", "promotes = none", "5k/P5/6/6/6/K5 w - -", "a5", ""},
		{"", "region = a1-f3", "5k/6/p5/6/6/K5 b - -", "a4", ""},
		{"", "moves_on = a4-f6: sW", "5k/6/6/1p4/6/K5 b - -", "b3", "b3a3 b3b2 b3c3"},
		{"", "moves_on = a2-f3: ifmnD", "5k/6/6/P5/6/K5 w - -", "a3", "a3a4 a3a5"},
		{castles, "", "3k2/6/6/6/1PPP2/R1K2R w KQ -", "c1", "c1b1 c1b1&a1 c1d1 c1e1"},
		{castles, "", "3rk1/6/6/6/1PP3/R1K2R w K -", "c1", "c1b1"},
		{castles + "; royal = none", "", "3rk1/6/6/6/1PP3/R1K2R w K -", "c1", "c1b1 c1d1 c1d2 c1e1"},
		{castles, "", "r2k1r/2ppp1/6/6/6/2K3 b q -", "d6", "d6b6 d6c6 d6e6"},
	} {
		var got []string
		for _, e := range after(t, ruled(c.head, c.pawn), c.fen, "").Entries() {
			if strings.HasPrefix(e.Name, c.from) {
				got = append(got, e.Name)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s%s, %s: got %v, want %s", c.head, c.pawn, c.fen, got, c.want)
		}
	}
}

func TestPositionsUnderOtherRules(t *testing.T) {
	sideways := "moves_on = a1-f6: sW\nprogress = one_way"
	for _, c := range []struct{ head, pawn, fen, moves, want string }{
		{"checks = 3", "", "5k/6/6/6/6/R1K3 w - -", "a1a6", "R4k/6/6/6/6/2K3 b - - 2+3 1 1"},
		{"castling = c1 b1 a1 / none", "", "5k/6/6/6/6/R1K3 w Q -", "c1b1&a1", "5k/6/6/6/6/1KR3 b - - 1 1"},
		{"", sideways, "5k/6/6/6/P5/2K3 w - - 5 9", "a2b2", "5k/6/6/6/1P4/2K3 b - - 6 9"},
		{"", sideways, "5k/6/6/6/P5/2K3 w - - 5 9", "a2a3", "5k/6/6/P5/6/2K3 b - - 0 9"},
	} {
		if got := after(t, ruled(c.head, c.pawn), c.fen, c.moves).FEN(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.moves, got, c.want)
		}
	}
	if got := must(ParseVariant(ruled("first = black"))).Start().FEN(); !strings.HasSuffix(got, " b - - 0 1") {
		t.Errorf("Black starts in %s", got)
	}
}

func TestAnyMaterialMayWinUnlessOnlyMateDoes(t *testing.T) {
	for head, want := range map[string]bool{
		"": false, "must_capture = yes": false, race: true, "checks = 3": true, "stalemate = win": true,
		"repetition = loss": true, "wins_draws = black": true, "royals_may_face = no": true, "perpetual_check = loss": true,
	} {
		if got := after(t, ruled(head), "5k/6/6/6/6/R1K3 w - -", "").Position().MayWin(true); got != want {
			t.Errorf("%q: a bare king may win: %t", head, got)
		}
	}
}

func TestRefusedRules(t *testing.T) {
	for _, c := range []struct{ head, pawn, want string }{
		{"goal = a7", "", `line 4: goal: "a7" is not a square`},
		{"line_gaps = yes", "", "line 4: line_gaps needs line"},
		{"line = 4; line_along = rows", "", "line 5: each word of line_along is one of diagonals, files, ranks"},
		{"goal =", "", "lists no square"},
		{"goal_piece = K", "", "line 4: goal_piece needs a goal"},
		{"royal = none; checks = 3", "", "line 5: checks needs a royal piece"},
		{"stalemate = lose", "", "stalemate is one of draw, loss, win"},
		{"repetitions = 1", "", "at least 2"},
		{"extinction = Q", "", "there is no section [Q]"},
		{"extinction = N; extinction_count = 1", "", "over before its first move"},
		{"castling = c1 e1 e1", "", "does not start with pieces on c1 and e1"},
		{"castling = c1 a1 f1", "", "leaves the partner no square"},
		{"group = mine", "", "group is one of classic"},
		{"", "moves_on = sW", "moves_on is squares, a colon"},
		{"", "progress = often", "progress: one of no, one_way, yes"},
	} {
		if _, err := ParseVariant(ruled(c.head, c.pawn)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s: got %v, want %q", c.head, c.pawn, err, c.want)
		}
	}
}

func TestGroupsAreDerivedUnlessGiven(t *testing.T) {
	for head, want := range map[string]string{"": "small", race: "race", giveaway: "capture", "royal = none": "abstract", "group = Classic": "classic"} {
		if got := must(ParseVariant(ruled(head))).Group; got != want {
			t.Errorf("%q is in %s", head, got)
		}
	}
}

func TestARegionIsWrittenAsItIsRead(t *testing.T) {
	board := must(NewBoard(12, 12))
	for _, text := range []string{"d1-f3", "a1-l12", "b1 a2-c2 l11-l12"} {
		region := must(board.region(text, false))
		if again := must(board.region(region.String(), false)); again != region || len(region.String()) > len(text)+3 {
			t.Errorf("%s became %s", text, region)
		}
	}
}

func TestALineAgreesWithTheGameUnderEveryRule(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, head := range []string{race + "; goal_reply = yes", giveaway, "checks = 2", "bare_royal = loss", "must_capture = yes; may_check = no", "repetitions = 2; repetition = win; perpetual_check = loss"} {
		variant := must(ParseVariant(ruled(head, "promotes = R N")))
		for range 10 {
			for game := variant.Start(); game.Ending() == Ongoing; {
				line, entries := game.Line(), game.Entries()
				legal := slices.DeleteFunc(line.AppendCandidates(nil, false), func(m Move) bool { return !game.Line().Try(m) })
				entry := entries[random.IntN(len(entries))]
				line.Try(entry.Move)
				game, _, _ = game.Play(entry.Name)
				got := line.Outcome()
				if len(game.position.legal()) == 0 && game.position.decided().ending == Ongoing {
					got = line.Stuck()
				}
				if len(legal) != len(entries) || got != game.Outcome() {
					t.Fatalf("%s, %s: %d moves before, and outcome %d", head, game.FEN(), len(legal), got)
				}
			}
		}
	}
}
