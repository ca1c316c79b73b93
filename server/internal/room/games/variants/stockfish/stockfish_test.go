package stockfish

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/internal/fairy"
)

// last reads a file, written with ; between its lines, and returns its last variant.
func last(t *testing.T, text string) Variant {
	t.Helper()
	all, err := Read(strings.ReplaceAll(text, "; ", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return all[len(all)-1]
}

func parsed(t *testing.T, text string) *fairy.Variant {
	t.Helper()
	v := last(t, text)
	variant, err := fairy.ParseVariant(v.Definition)
	if v.Skipped != nil || err != nil {
		t.Fatalf("%s: %v, %v", text, v.Skipped, err)
	}
	return variant
}

func TestEveryBuiltInParentPlays(t *testing.T) {
	sections, _ := readSections(parents)
	for _, s := range sections {
		parsed(t, fmt.Sprintf("[child:%s]; chasingRule = none; countingRule = none", s.name))
	}
}

func TestMoves(t *testing.T) {
	const lone, pawn = "7k/8/8/8/3X4/8/8/7K w", "7k/1P6/8/8/8/8/8/7K w"
	piece := func(betza string) string { return "[v:chess]; customPiece1 = x:" + betza + "; startFen = " + lone }
	for _, c := range []struct{ text, fen, from, want string }{
		{piece("bK"), lone, "d4", "c3 d3 e3"},
		{piece("fsW"), lone, "d4", "c4 d5 e4"},
		{piece("frK"), lone, "d4", "e4 e5"},
		{piece("ffNbsN"), lone, "d4", "b3 c6 e6 f3"},
		{piece("hlN"), lone, "d4", "b3 c6 e2 f5"},
		{piece("fRfW2"), lone, "d4", "d5 d6"},
		{piece("fWfFfD"), "7k/8/8/3x4/8/8/8/7K b", "d5", "c4 d3 d4 e4"},
		{piece("fpR3"), "7k/8/8/8/8/8/P7/X6K w", "a1", "a3 a4"},
		{piece("fpR3"), "7k/8/8/8/8/P7/8/X6K w", "a1", "a4"},
		{piece("fgR2"), "7k/8/8/8/8/P7/8/X6K w", "a1", ""},
		{piece("fpR1"), "7k/8/8/8/8/P7/8/X6K w", "a1", "a4"},
		{piece("mFpB2"), "7k/8/8/8/8/2p5/1P6/X6K w", "a1", "c3"},
		{piece("vRvW1vW"), lone, "d4", "d3 d5"},
		{piece("gR"), "7k/8/3P4/8/3X4/8/8/7K w", "d4", "d7"},
		{piece("fmWifmW3"), "7k/8/8/8/8/8/2X5/7K w", "c2", "c3 c4 c5"},
		{piece("fmWifmW3"), "7k/8/8/8/8/2X5/8/7K w", "c3", "c4"},
		{piece("ifW"), "7k/8/8/8/8/2p5/2X5/7K w", "c2", ""},
		{piece("fmWfceF"), "7k/8/8/2Xp4/8/8/8/7K w - d6", "c5", "c6 d6"},
		{piece("fmWfcF"), "7k/8/8/2Xp4/8/8/8/7K w - d6", "c5", "c6"},
		{piece("fmWifmnD"), "7k/8/8/2Px4/8/8/8/7K w - d5d6", "c5", "c6 d6"},
		{piece("R") + "; mobilityRegionWhiteCustomPiece1 = a* d5", lone, "d4", "a4 d5"},
		{"[v:chess]; tripleStepRegionBlack = *7", "7k/8/8/2Pp4/8/8/8/7K w - d6", "c5", "c6 d6"},
		{"[v:chess]; enPassantRegion = -", "7k/8/8/2Pp4/8/8/8/7K w - d6", "c5", "c6"},
		{"[v:chess]; customPiece1 = r:RK; knight = n", pawn, "b7", "b8b b8q"},
		{"[a:chess]; promotionPieceTypes = n; [v:a]; mandatoryPawnPromotion = false", pawn, "b7", "b8 b8n"},
		{"[v:chess]; promotionPieceTypes = -", pawn, "b7", ""},
		{"[v:chess]; promotionRank = 6; doubleStep = false; promotionPieceTypes = q", "7k/8/8/8/1p6/8/8/7K b", "b4", "b3q"},
		{"[v:gardner]; doubleStep = true", "4k/5/5/P4/4K w", "a2", "a3"},
		{"[v:janus]", "r3k4r/3ppp4/10/10/10/10/10/4K5 b kq", "e8", "b8 d8 f8 i8"},
		{"[v:xiangqi]; chasingRule = none", "4k4/9/9/9/2P6/9/9/9/9/3K5 w", "c6", "b6 c7 d6"},
	} {
		variant := parsed(t, strings.Replace(c.text, lone, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/XNBQKBNR w", 1))
		game, err := variant.ParseFEN(Position(c.fen))
		if err != nil {
			t.Fatalf("%s, %s: %v", c.text, c.fen, err)
		}
		var got []string
		for _, e := range game.Entries() {
			if to, ok := strings.CutPrefix(e.Name, c.from); ok {
				got = append(got, to)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s, %s: got %v, want %s", c.text, c.fen, got, c.want)
		}
	}
}

func TestRulesThatCountsDoNotShow(t *testing.T) {
	for text, want := range map[string]string{
		"[v:chess]; nMoveRule = 30":                             "quiet_moves = 60",
		"[v:chess]; nFoldRule = 4; nFoldValue = win":            "repetitions = 4; repetition = win",
		"[v:chess]; perpetualCheckIllegal = true":               "perpetual_check = loss",
		"[v:chess]; materialCounting = whitedrawodds":           "wins_draws = white",
		"[v:chess]; checkCounting = true":                       "checks = 1",
		"[v:chess]; nMoveRuleTypes = -":                         "progress = no",
		"[v:3check]; startFen = 4k3/8/8/8/8/8/8/R3K3 b 2+5 0 1": "first = black; checks = 2 / 5",
		"[v:losers]": "checkmate = win; stalemate = win; extinction_count = 1; extinction_result = win",
		"[v:horde]":  "moves_on = a2-h2 / a7-h7: fminD; a1-h1 / none: fmniD",
		"[v:nocastle]; connectN = 9; connectVertical = false":                                               "line = 9; line_along = ranks diagonals",
		"[v:chess]; collinearN = 3; connectPieceTypes = rq; connectValue = loss; connectHorizontal = false": "line = 3; line_gaps = yes; line_pieces = Q R; line_result = loss",
		"[v:shatranj]":    "bare_royal = loss",
		"[v:racingkings]": "goal = a8-h8 / a8-h8; goal_piece = K; goal_reply = yes; may_check = no",
		"[v:chess]; whiteFlag = d4 e4 d5 e5; flagPieceCount = 2":                                                                     "goal = d4-e5 / none; goal_count = 2",
		"[a:chess]; pieceDrops = true; [v:a]; pieceDrops = false":                                                                    "name = V",
		"[v:chess]; startFen = 4k3/8/8/8/8/8/8/3Q4; promotionPieceTypes = r; extinctionPieceTypes = q; extinctionPseudoRoyal = true": "royal = Q / K",
	} {
		v := last(t, text)
		for line := range strings.SplitSeq(want, "; ") {
			if !slices.Contains(strings.Split(strings.ReplaceAll(v.Definition, "; ", "\n"), "\n"), line) {
				t.Errorf("%s lacks %q: %v\n%s", text, line, v.Skipped, v.Definition)
			}
		}
	}
}

func TestASkippedVariantNamesItsKey(t *testing.T) {
	const withX = "; startFen = 4k3/p7/8/8/8/8/8/X3K3"
	for text, want := range map[string]string{
		"[v:chess]; pieceDrops = true":                    "pieceDrops is not supported",
		"[v:crazyhouse]; pieceDrops = false":              "pieceDrops, which crazyhouse has",
		"[v:xiangqi]":                                     "chasingRule is not supported",
		"[a:chess]; mustcapture = true; [v:a]":            `the key "mustcapture" is not known`,
		"[v:later]":                                       `the parent "later"`,
		"[v:v]":                                           `the parent "v"`,
		"[v:chess]; [v:chess]":                            "the name v is taken",
		"[v:chess]; mustCapture":                          "line 2 is not a",
		"[v:chess]; mustCapture =":                        "mustCapture has no value",
		"[v:chess]; mustCapture = true # always":          "mustCapture: ",
		"[v:chess]; materialCounting = janggi":            "materialCounting: ",
		"[v:chess]; nFoldRule = 1":                        "nFoldRule: ",
		"[v:chess]; flagRegion = z9":                      "flagRegionWhite: ",
		"[v:chess]; promotionPieceTypes = qz":             "promotionPieceTypesBlack: no piece has the letter 'Z'",
		"[v:chess]; promotionPieceTypes = k":              "promotionPieceTypes: the royal piece",
		"A title; [v:chess]; flagRegion = –":              "flagRegionBlack has a character that is not ASCII",
		"[v:chess]; mobilityRegionWhitePawn = *3":         "mobilityRegion: ",
		"[v:chess]; customPiece1 = x:vgRsnD" + withX:      "customPiece1: a hopper is not supported",
		"[v:chess]; customPiece1 = x:fnNbNN" + withX:      "customPiece1: nN is not supported",
		"[v:chess]; customPiece1 = x:ifmW3cR" + withX:     "customPiece1: with en passant, a distant capture",
		"[v:chess]; maxRank = 6":                          "startFen: the board has 6 ranks",
		"[v:chess]; rook = r:RN":                          "rook: ",
		"[v:horde]; tripleStepRegionWhite = *1":           "enPassantRegion: ",
		"[v:chess]; connectN = 3; collinearN = 3":         "collinearN: ",
		"[v:chess]; connectN = 1":                         "connectN: ",
		"[v:chess]; connectN = 9; connectPieceTypes = *":  "connectPieceTypes: ",
		"[v:torpedo]":                                     "a double step that promotes, which torpedo has",
		"[v:chess]; enPassantRegionWhite = *3":            "enPassantTypes: ",
		"[v:chess]; promotionRank = 4":                    "doubleStepRegion: ",
		"[v:extinction]; extinctionClaim = true":          "extinctionClaim: ",
		"[v:threekings]; extinctionPseudoRoyal = true":    "extinctionPseudoRoyal: ",
		"[v:chess]; customPiece1 = x:RpR2" + withX:        "customPiece1: a hopper is not supported",
		"[v:chess]; customPiece1 = x:fRbpR" + withX:       "customPiece1: a hopper is not supported",
		"[v:chess]; customPiece1 = x:mafsW" + withX:       `customPiece1: "a" is not part`,
		"[v:chess]; customPiece1 = x:DD" + withX:          "customPiece1: a range",
		"[v:chess]; customPiece1 = x:ifmD" + withX:        "customPiece1: with en passant",
		"[v:chess]; janggiCannon = x" + withX:             "janggiCannon: ",
		"[v:chess]; startFen = 4k3/8/8/8/8/8/8/R3K3[Q] w": "startFen: pieces in hand",
	} {
		if v := last(t, text); v.Skipped == nil || !strings.HasPrefix(v.Skipped.Error(), want) || v.Definition != "" {
			t.Errorf("%s: got %v, want %q", text, v.Skipped, want)
		}
	}
}

func TestTitles(t *testing.T) {
	for id, want := range map[string]string{
		"3check-crazyhouse": "3 Check Crazyhouse", "4x5chess": "4x5 Chess", "kamikazerooks": "Kamikaze Rooks",
		"caught-in-a-snag": "Caught in a Snag", "capturethequeen": "Capture the Queen", "breakthrough5": "Breakthrough 5",
		"myNewGame_v2": "My New Game V 2", "gemini": "Gemini", "backgammon": "Backgammon", "_": "Variant",
		strings.Repeat("king", 8): "King King King King King",
	} {
		if got := last(t, "["+id+":chess]").Name; got != want {
			t.Errorf("%s is called %q, want %q", id, got, want)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	var keys, children strings.Builder
	for i := range maxSettings + 1 {
		fmt.Fprintln(&keys, i, "= 1")
		fmt.Fprintf(&children, "[v%d:a]\n", i)
	}
	for want, text := range map[string]string{
		"at most 1 MiB":                  strings.Repeat("\n", MaxFile+1),
		"line 1001: a file has at most":  strings.Repeat("[v]\n", maxSections+1),
		"characters of Betza":            "[a]\ncustomPiece1 = x:" + strings.Repeat("W", 1000) + "\n" + children.String(),
		"line 258: a variant has":        "[v]\n" + keys.String(),
		"line 2: a line has at most":     "[v]\nstartFen = " + strings.Repeat("8/", maxLine),
		`line 1: "[v:chess" is not a`:    "[v:chess",
		"line 1: lines must end in LF":   "[v]\rpawn = p",
		"line 2: this is not UTF-8 text": "[v]\np\x00a\x00",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Whatever is not skipped can be stored, read back and played.
func FuzzRead(f *testing.F) {
	f.Add("[a:chess]\ncustomPiece1 = p:fsmWfceFifmW3\npawnTypes = p\n[b:a]\nflagRegion = *5 a*\nflagPiece = k", "4k3/8/8/2Pp4/8/8/8/4K3 w - d5d6 0 9")
	f.Add("# note\n[a]\nking = k:KgQ\nsoldier = s\nmaxFile = c\nmaxRank = 4\nsoldierPromotionRank = 3\nstartFen = k2/3/s1S/2K b 2+1 0 1\ncheckCounting = true", "k2/3/3/2K w 1+1")
	f.Add("[a:janus]\ncastlingRank = 1\ncastlingRookKingsideFile = 9\nextinctionValue = win\nextinctionPieceTypes = rj\npromotionRank = 7", "")
	f.Fuzz(func(t *testing.T, text, fen string) {
		all, _ := Read(text)
		for _, v := range all {
			if v.Skipped != nil {
				continue
			}
			variant, err := fairy.ParseVariant(v.Definition)
			if err != nil {
				t.Fatal(err)
			}
			game, err := variant.ParseFEN(Position(fen))
			if err != nil {
				game = variant.Start()
			}
			for _, e := range game.Entries() {
				if _, _, err := game.Play(e.Name); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}
