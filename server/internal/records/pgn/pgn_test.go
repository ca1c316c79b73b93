package pgn

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/corentings/chess/v2"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gameOf(id, fen, moves string) *archive.Game {
	shipped := variants.Shipped().Find(id)
	g := &archive.Game{Result: "*", InitialDFEN: fen, Variant: &archive.Variant{ID: id, Name: shipped.GetName(), Definition: shipped.GetDefinition()}}
	for move := range strings.FieldsSeq(moves) {
		g.Turns = append(g.Turns, archive.Turn{Moves: []string{move}})
	}
	return g
}

// randomGame castles whenever it can, since chance alone seldom would.
func randomGame(id string, random *rand.Rand) *archive.Game {
	end := must(fairy.ParseVariant(variants.Shipped().Find(id).GetDefinition())).Start()
	var moves []string
	for entries := end.Entries(); len(entries) > 0 && len(moves) < 160; entries = end.Entries() {
		chosen := entries[random.IntN(len(entries))]
		for _, entry := range entries {
			if entry.Castling() {
				chosen = entry
			}
		}
		end, _, _ = end.Play(chosen.Name)
		moves = append(moves, chosen.Name)
	}
	return gameOf(id, "", strings.Join(moves, " "))
}

func TestAChessLibraryReadsOurGamesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	games := []*archive.Game{
		gameOf("orthodox", "", "e2e4 a7a6 e4e5 d7d5 e5d6"),
		gameOf("orthodox", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"),
		gameOf("orthodox", "", "f2f3 e7e5 g2g4 d8h4"),
		gameOf("orthodox", "r3k3/8/8/8/8/Q7/8/Q1Q1K3 b q - 0 9", "e8f7 a1b2"),
		gameOf("orthodox", "r3k3/8/8/8/8/8/8/4K2R b Kq - 0 9", "e8c8 e1g1"),
	}
	for range 12 {
		games = append(games, randomGame("orthodox", random))
	}
	var all string
	for _, g := range games {
		text := must(Of(g))
		all += text
		read, err := chess.PGN(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		theirs := chess.NewGame(read)
		moves, positions := theirs.Moves(), theirs.Positions()
		if len(moves) != len(g.Turns) {
			t.Fatalf("%d moves were read of\n%s", len(moves), text)
		}
		_, movetext, _ := strings.Cut(text, "\n\n")
		written := regexp.MustCompile(`[a-hKQRBNO]\S+`).FindAllString(movetext, -1)
		for i, move := range moves {
			// The library sees checks that are not there after an under-promotion, so the marks are tested below.
			san := strings.TrimRight(chess.AlgebraicNotation{}.Encode(positions[i], move), "+#")
			if move.String() != g.Turns[i].Moves[0] || san != strings.TrimRight(written[i], "+#") {
				t.Fatalf("%s is read as %v, and written as %s, in\n%s", written[i], move, san, text)
			}
		}
	}
	for _, kind := range []string{"O-O-O", "O-O ", "=Q", "=N", "exd6", "Qh4# 0-1", "Qa1b2", "9... Kf7", "1. Ra8+ *", `[SetUp "1"]`} {
		if !strings.Contains(all, kind) {
			t.Errorf("no game has %s", kind)
		}
	}
}

func TestTagsAreEscaped(t *testing.T) {
	g := gameOf("orthodox", "", "e2e4")
	g.Players.White.Name, g.Players.Black, g.Result, g.Termination = "Zoë \"Z\"\n\\", archive.Player{Name: "Hard", Bot: true}, "1-0", "timeout"
	g.TimeControl = &archive.TimeControl{Initial: 300, Increment: 2}
	const want = `[Site "Rollroom"]
[Date "????.??.??"]
[Round "-"]
[White "Zoë \"Z\" \\"]
[Black "Hard"]
[Result "1-0"]
[BlackType "program"]
[TimeControl "300+2"]
[Termination "time forfeit"]

1. e4 1-0

`
	if _, got, _ := strings.Cut(must(Of(g)), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestVariantsAreNamedAndSpelt(t *testing.T) {
	changed := gameOf("orthodox", "", "e2e4")
	changed.Variant.Definition = strings.Replace(changed.Variant.Definition, "win = mate", "win = capture", 1)
	for want, g := range map[string]*archive.Game{
		"[Variant \"capablanca\"]\n\n1. Ad3 *":              gameOf("capablanca", "", "c1d3"),
		"[Variant \"xiangqi\"]\n\n1. Hc3 Ege8 2. Pe5 *":     gameOf("xiangqi", "", "b1c3 g10e8 e4e5"),
		"[Variant \"orthodox-modified\"]\n[SetUp \"1\"]\n":  changed,
		"1. Ld4xd6 {d4d6xd5} 1... Kg8 2. Ld6d6 {d6d6} 2...": gameOf("menagerie", "7k/8/8/3p4/3L4/8/8/K7 w - - 0 1", "d4d6xd5 h8g8 d6d6 g8h8"),
	} {
		if got, err := Of(g); !strings.Contains(got, want) {
			t.Errorf("got %v\n%s\nwant %s", err, got, want)
		}
	}
}

func TestOtherGamesAreRefused(t *testing.T) {
	for want, g := range map[error]*archive.Game{ErrDice: {}, ErrNotChess: {Variant: &archive.Variant{ID: "draughts"}}} {
		if _, err := Of(g); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
