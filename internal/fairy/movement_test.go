package fairy

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// setUp places pieces written as "Ke1*", and returns the first one's square.
func setUp(pieces string) (*Board, Square) {
	board := must(NewBoard(8, 8))
	for piece := range strings.FieldsSeq(pieces) {
		if err := board.Put(must(board.Square(piece[1:3])), piece[0], len(piece) > 3); err != nil {
			panic(err)
		}
	}
	return board, must(board.Square(pieces[1:3]))
}

func joined(list []Square, between string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%v", list), "[]"), " ", between)
}

// spell writes a piece's moves as testdata/pieces.txt does.
func spell(movement *Movement, board *Board, from Square) string {
	var all []string
	for _, e := range Entries(movement.Moves(board, from)) {
		text := joined(e.Clicks, "-") + ">" + joined(append([]Square{e.To()}, board.Captures(e.Move)...), "x")
		if start, end, ok := e.Carried(); ok {
			text += fmt.Sprint("+", start, end.String())
		}
		all = append(all, text+e.trail.prefixed("/"))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestKnownPieces(t *testing.T) {
	lines := strings.Split(strings.TrimSuffix(string(must(os.ReadFile("testdata/pieces.txt"))), "\n"), "\n")
	for i, line := range lines[1:] {
		fields := strings.Split(line, " | ")
		xbetza, joints := strings.CutSuffix(fields[0], " joints")
		movement := must(ParseMovement(xbetza))
		if joints {
			movement = movement.WithEnPassantOnJoints()
		}
		board, from := setUp(fields[1])
		if names := strings.Fields(fields[2]); len(names) > 0 {
			board.AllowEnPassant(must(board.Square(names[0])), must(board.Square(names[1])))
		}
		if got := spell(movement, board, from); got != fields[3] {
			t.Errorf("line %d:\n got %s\nwant %s", i+2, got, fields[3])
		}
	}
}

func TestDestinations(t *testing.T) {
	for _, c := range []struct{ xbetza, board, want string }{
		{"frW", "Xd4", "d5 e4"}, {"frW", "xd4", "c4 d3"}, {"vW", "Xd4", "d3 d5"},
		{"fF", "Xd4", "c5 e5"}, {"frF", "Xd4", "e5"}, {"rfF", "Xd4", "e5"}, {"sF", "Xd4", "c3 c5 e3 e5"},
		{"fN", "Xd4", "c6 e6"}, {"ffN", "Xd4", "c6 e6"}, {"fsN", "Xd4", "b5 f5"}, {"fhN", "Xd4", "b5 c6 e6 f5"},
		{"rN", "Xd4", "f3 f5"}, {"rvN", "Xd4", "e2 e6"}, {"sN", "Xd4", "b3 b5 f3 f5"}, {"vN", "Xd4", "c2 c6 e2 e6"},
		{"frN", "Xd4", "f5"}, {"rfN", "Xd4", "e6"}, {"hrN", "Xd4", "b5 c2 e6 f3"}, {"hlN", "Xd4", "b3 c6 e2 f5"},
		{"sfN", "Xd4", "b3 b5 c6 e6 f3 f5"},
		{"fK", "Xd4", "d5"}, {"frK", "Xd4", "e5"}, {"fsK", "Xd4", "c5 e5"}, {"fhK", "Xd4", "c5 d5 e5"}, {"ffrrK", "Xd4", "d5 e4"},
		{"fHfG", "Xd4", "a7 d7 g7"}, {"fC", "Xd4", "c7 e7"}, {"fL", "Xd4", "c7 e7"}, {"fZ", "Xd4", "b7 f7"}, {"fJ", "Xd4", "b7 f7"},
		{"fW2", "Xd4", "d5 d6"}, {"fWW", "Xd6", "d7 d8"}, {"fD0", "Xd2", "d4 d6 d8"}, {"fW*", "Xd2", "d3 d4"}, {"fW*", "xd4", "d3"},
		{"fafW2", "Xd1", "d3 d4"}, {"fafR", "Xd5", "d7 d8"}, {"fasW", "Xd4", "c5 e5"}, {"faW", "Xa1", "a3 b1 b2 b3"},
		{"fryafsF", "Xe5", "f7 f8 g6 h6"}, {"fgW", "Xd4 nd5 nd7", "d6 d7"}, {"fpN0", "Xa1 Nb3", "c5 d7"},
		{"nD", "Xd4 Nd5 ne4", "b4 d2"}, {"jD", "Xd4 Nd5 ne4", "d6 f4"}, {"fjR", "Xd4 Nd5", "d6 d7 d8"},
		{"kW", "Xd4 kd5 ne4", "d5"}, {"dW", "Xd4 Nd5 ne4", "d5"}, {"iW", "Xd4", ""}, {"cU", "Xa1 nh7 Nc3", "h7"},
		{"isO4", "Ke1* Ra1* Rh1*", "a1"}, {"irO2", "ke8* ra8* rh8*", "c8"}, {"isO2", "Ke1* Rg1*", ""}, {"isO0", "Ka1* Rh1*", ""},
	} {
		board, from := setUp(c.board)
		var got []string
		for _, m := range must(ParseMovement(c.xbetza)).Moves(board, from) {
			got = append(got, m.To().String())
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s on %s goes to %v, want %s", c.xbetza, c.board, got, c.want)
		}
	}
}

func TestOddPieces(t *testing.T) {
	for _, c := range []struct{ name, xbetza, board, want string }{
		{"a rifle is a shooter", "caibR", "Xd4 nd7", "d4-d4-d7>d4xd7"},
		{"a victim is taken once", "cafcabK", "Xd4 nd5 nd6", "d4-d6-d5>d5xd6xd5"},
		{"any number of victims", "fcafcafcafcafmW", "Xa1 na2 na3 na4 na5", "a1-a2-a3-a4-a5-a6>a6xa2xa3xa4xa5"},
		{"nothing is unloaded on a screen", "fpafudW", "Xa1 Na2 Na3", ""},
		{"a lame slide leaves a trail", "fnW2", "Xa1", "a1-a2>a2 a1-a3>a3/a2"},
		{"so does nn", "fnnH", "Xa1", "a1-a4>a4/a2/a3"},
		{"n before i does not", "fniD", "Xa1*", "a1-a3>a3"},
	} {
		board, from := setUp(c.board)
		if got := spell(must(ParseMovement(c.xbetza)), board, from); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestRefusedNotation(t *testing.T) {
	for xbetza, want := range map[string]string{
		"":                       "character 1: an atom",
		"Nfm":                    "character 4: an atom",
		"NI":                     "character 2: 'I', the imitator, is not supported",
		"WzN":                    "character 2: 'z' has no one path",
		"t[FR]":                  "character 1: 't' for \"then\"",
		"qaK":                    "character 1: 'q' is supported only on a move of one leg",
		"pqN":                    "character 2: 'q' is not supported with p",
		"nC":                     "character 1: 'n' has no one path",
		"N W":                    "character 2: ' ' has no meaning",
		"Né":                     "character 2: 'é' has no meaning",
		"WjN":                    "character 2: 'j' on a knight's kind of leap",
		"jW":                     "character 1: 'j' has nothing to jump",
		"yF":                     "character 1: 'y' needs another leg",
		"eaF":                    "character 1: 'e' is supported only on the last leg",
		"hW":                     "character 1: 'h' follows",
		"KisO":                   "character 4: O needs",
		"KisO5":                  "character 4: O needs",
		"fO2":                    "character 2: castling",
		"aU":                     "character 2: U is supported",
		"NaaQ":                   "character 4: the piece has too many paths",
		strings.Repeat("N", 257): "at most 256",

		strings.Repeat("a", 255) + "Q": "character 256: the piece has too many paths",
	} {
		if _, err := ParseMovement(xbetza); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", xbetza, err, want)
		}
	}
}

func TestDiagrams(t *testing.T) {
	for xbetza, want := range map[string]string{
		"ifmnDfmWfceF":    "..i.. .cmc. ..@.. ..... .....",
		"KNADcaKcabKmabK": "ooooo oXXXo oX@Xo oXXXo ooooo",
		"NmpafsmpacabK":   ".xxxxx. xxXxXxx xXxxxXx xxx@xxx xXxxxXx xxXxXxx .xxxxx.",
		"fmFfcafmF":       "h...h .m.m. ..@.. ..... .....",
		"qW":              "..ooo.. .oo.oo. ooooooo o.o@o.o ooooooo .oo.oo. ..ooo..",
		"nN":              ".o.o. o...o ..@.. o...o .o.o.",
	} {
		if got := must(ParseMovement(xbetza)).Diagram(); strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", xbetza, got, want)
		}
	}
}

// A slide that must end on a piece is one step of a path, but could end anywhere on a chart.
func TestALongChainOfHopsIsChartedAtOnce(t *testing.T) {
	const want = "....h.... ....h.... ....h.... ....h.... hhhh@hhhh ....h.... ....h.... ....h.... ....h...."
	if got := must(ParseMovement(strings.Repeat("pafpab", 42) + "R")).Diagram(); strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// Whatever parses has distinct names, clicks that are no start of others, and a
// test for check that agrees with its moves.
func FuzzParseMovement(f *testing.F) {
	for _, xbetza := range []string{"ifmnDfmWfceF", "KisO0isO1", "NmpafsmpacabK", "QudQafudQ", "caibR", "yafsF", "jRnnH", "mcpacK", "ucU", "mgaW*", "nZqN", "ozBtR", "opQ", "ocaoK", "yafsoF"} {
		f.Add(xbetza)
	}
	f.Fuzz(func(t *testing.T, xbetza string) {
		movement, err := ParseMovement(xbetza)
		if err != nil {
			return
		}
		board, from := setUp("Xd4* Ra4* Rh4* nd5 nd6 ne5 Nc3 kf5 pb6 Pd2 ng7")
		board.AllowEnPassant(must(board.Square("b6")), must(board.Square("c5")))
		entries := Entries(movement.Moves(board, from))
		taken, names := map[Square]bool{}, map[string]bool{}
		for _, e := range entries {
			for _, square := range board.Captures(e.Move) {
				taken[square] = true
			}
			longer := func(other Entry) bool { return len(other.Clicks) > len(e.Clicks) && startsWith(other.Clicks, e.Clicks) }
			if names[e.Name] || slices.ContainsFunc(entries, longer) {
				t.Fatalf("%s, by %v, is not set apart", e.Name, e.Clicks)
			}
			names[e.Name] = true
			if path := movement.Path(board, e.Move); path != nil && path[len(path)-1] != e.To() {
				t.Fatalf("%s goes by %v", e.Name, path)
			}
		}
		for square, piece := range board.Pieces() {
			if piece.Black() && movement.takes(board, from, square) != taken[square] {
				t.Fatalf("the test for check and the moves differ on %s", square)
			}
		}
	})
}

func TestBentWrappedAndTamePieces(t *testing.T) {
	for _, c := range []struct{ xbetza, board, want string }{
		{"nN", "Xd4 nd5 Nc4 ne3", "c2 e2 f3 f5"},
		{"fnZ", "Xd4 ne6", "b7"},
		{"soR", "Xb4 nd4 Ng4", "a4 c4 d4 h4"},
		{"roR", "Xg4", "a4 b4 c4 d4 e4 f4 h4"},
		{"flB2oflF", "Xa1", "h2"},
		{"roD0", "Xb1", "d1 f1 h1"},
		{"ropR", "Xg4 Nh4 nb4", "a4 b4"},
		{"rogR", "Xa4 nh4", ""},
		{"omafsoW", "Xa1 Na2", "c2 g2"},
		{"mafsoW", "Xa1 Nb1", "b3 h3"},
		{"fcoafmoF", "Xh4 na5 ng5", "b6 f6"},
		{"fcafmoF", "Xg4 nh5", "a6"},
		{"fmaroR", "Xd7", "a8 b8 c8 e8 f8 g8 h8"},
		{"lcoaboW", "Xa4 nh4", "a4"},
		{"rpoafoR", "Xg4 Nh4", "a4 b4 c4 d4 e4 f4"},
		{"fmafmafsW", "Xd1", "c4 e4"},
		{"rfNrfalNrfalarN", "Xd1", "e3 c4 d6"},
		{"rfqN", "Xa1", "b3 d4 f3 g1 a5"},
		{"rfqN", "Xa1 nd4", "a5 b3 d4"},
		{"fqW", "Xa3 Nb5", "a4"},
		{"fqW", "Xa3", "a4 b5 c5 d4 d3 c2 b2"},
		{"frzB", "Xa1 Ne1 nb4", "b2 c1 d2 a3 b4"},
		{"fzR3", "Xa1", "a2 b2 b3"},
		{"tR", "Xa1 ka3 nb1", "a2 b1"},
		{"ftpR", "Xa1 na2 ka4", "a3"},
	} {
		board, from := setUp(c.board)
		var got []string
		for _, m := range must(ParseMovement(c.xbetza)).Moves(board, from) {
			got = append(got, m.To().String())
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(c.want))) {
			t.Errorf("%s on %s goes to %v, want %s", c.xbetza, c.board, got, c.want)
		}
	}
}

func TestALameLeapIsItsLegs(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for lame, legs := range map[string]string{"nN": "mafsW", "nZ": "mafsmafW"} {
		a, b := must(ParseMovement(lame)), must(ParseMovement(legs))
		for range 300 {
			if board, from := crowdedBoard(random); spell(a, board, from) != spell(b, board, from) {
				t.Fatalf("%s on %s of %v differs from %s", lame, from, board, legs)
			}
		}
	}
}

// A piece whose legs all wrap has the same moves wherever the board is cut.
func TestACylinderHasNoEdge(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	turned := func(s Square) Square { return squareAt((s.File()+3)%8, s.Rank()) }
	for _, xbetza := range []string{"omafsoW", "oyafsoF", "ocaoK", "ocaiboR", "opafoQ", "omaoN"} {
		movement := must(ParseMovement(xbetza))
		for range 50 {
			board, other := must(NewBoard(8, 8)), must(NewBoard(8, 8))
			var from Square
			for _, letter := range []byte("nnnnnnnnNNNNNNNNX") {
				from = squareAt(random.IntN(8), random.IntN(8))
				_, _ = board.Put(from, letter, false), other.Put(turned(from), letter, false)
			}
			var want, got []string
			for _, m := range movement.Moves(board, from) {
				victims := board.Captures(m)
				for i, victim := range victims {
					if victims[i] = turned(victim); !movement.takes(board, from, victim) {
						t.Fatalf("%s on %s gives no check to %s", xbetza, from, victim)
					}
				}
				want = append(want, fmt.Sprintf("%v %v", turned(m.to), victims))
			}
			for _, m := range movement.Moves(other, turned(from)) {
				got = append(got, fmt.Sprintf("%v %v", m.to, other.Captures(m)))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s on %s: %v, and three files on %v", xbetza, from, want, got)
			}
		}
	}
}

func TestNoMoveIsListedTwice(t *testing.T) {
	terms := strings.Fields("fmW ifmnD iifmnD ifmD ifmW2 ifmnW3 fmW* ifmnH nnD R oR nR qK zB ozF oqN nN mafsW fceF K mabK gQ pR")
	random := rand.New(rand.NewPCG(9, 10))
	for range 400 {
		xbetza := ""
		for range 4 {
			xbetza += terms[random.IntN(len(terms))]
		}
		movement := must(ParseMovement(xbetza))
		for range 5 {
			board, from := crowdedBoard(random)
			moves := movement.Moves(board, from)
			for i, a := range moves {
				for j, b := range moves {
					if i != j && a.to == b.to && a.victims == b.victims && every(a.trail.all(), b.trail.has) {
						t.Fatalf("%s on %s of %v goes to %s twice", xbetza, from, board, a.to)
					}
				}
			}
		}
	}
}

func TestAStoredGameCanNameAMoveThatIsNoLongerListed(t *testing.T) {
	twice := strings.Replace(zoo, "ifmnD", "ifmnDiifmW2", 1)
	for name, want := range map[string]string{"e2e4": " b - - ", "e2e4/e3": " b - e3 "} {
		if got := after(t, twice, "4k3/8/8/8/8/8/4P3/4K3 w - -", name).FEN(); !strings.Contains(got, want) {
			t.Errorf("%s led to %s", name, got)
		}
	}
}

func TestPaths(t *testing.T) {
	for _, c := range []struct{ xbetza, board, to, want string }{
		{"nN", "Xd4", "e6", "d5 e6"},
		{"nZ", "xd4", "a2", "c4 b3 a2"},
		{"qN", "Xa1", "f3", "b3 d4 f3"},
		{"qN", "Xa1", "b3", ""},
		{"zB", "Xa1 Na3", "e1", "b2 c1 d2 e1"},
		{"oR", "Xb4 Nc4", "g4", "a4 h4 g4"},
		{"oR", "Xb4", "g4", ""},
		{"oN", "Xa1", "h3", "h3"},
		{"opR", "Xa4 Nh4", "g4", "h4 g4"},
		{"fcoafmoF", "Xh4 na5", "b6", "a5 b6"},
		{"fcoafmoF", "Xh4 ng5", "f6", ""},
		{"omafsoW", "Xa1", "g2", "h1 g2"},
		{"lcoaboW", "Xa4 nh4", "a4", "h4 a4"},
		{"NnN", "Xd4", "e6", ""},
	} {
		board, from := setUp(c.board)
		movement := must(ParseMovement(c.xbetza))
		moves := movement.Moves(board, from)
		move := moves[slices.IndexFunc(moves, func(m Move) bool { return m.To().String() == c.to })]
		if got := joined(movement.Path(board, move), " "); got != c.want {
			t.Errorf("%s on %s goes to %s by %q, want %q", c.xbetza, c.board, c.to, got, c.want)
		}
	}
}
