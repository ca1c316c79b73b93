package analysis

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// The chances are given, so that the reasons rest on the rules alone.
func TestAReasonIsTheFactThatAccountsForTheLoss(t *testing.T) {
	for name, c := range map[string]struct {
		variant, position, worse, best string
		loss                           int
		want                           review.Reason
	}{
		"a missed king":     {"", "4k3/8/8/8/8/8/8/K3R3 w - - 0 1 RPP", "e1d1", "e1e8", 0, review.Reason{Fault: review.MissesWin}},
		"an open king":      {"", "k3r3/8/8/8/8/8/1PPP4/3K4 w - - 0 1 KNN", "d1e1", "d1c1", 20, review.Reason{Fault: review.ExposesKing, Own: 91, Best: 16}},
		"no threat":         {"", "4k3/8/8/8/8/8/8/K6R w - - 0 1 RPP", "h1h2", "h1e1", 10, review.Reason{Fault: review.ThreatensLess, Own: 16, Best: 91}},
		"less material":     {"", "7k/6pp/8/2r1n3/3P4/8/PP6/KB6 w - - 0 1 PQQ", "d4e5", "d4c5", 8, review.Reason{Fault: review.LessMaterial, Best: 2}},
		"a hanging queen":   {"", "6nk/6pp/8/2p5/8/8/PP6/KN1Q4 w - - 0 1 QRR", "d1d4", "d1d2", 15, review.Reason{Fault: review.ExposesPiece, Piece: "Q", Square: "d4"}},
		"pieces shut in":    {"", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b - - 0 1 p", "b7b6", "e7e6", 4, review.Reason{Fault: review.FreesLess, Own: 3, Best: 5}},
		"no one fact":       {"", "6nk/6pp/8/8/8/8/PP6/KN6 w - - 0 1 PRR", "a2a3", "a2a4", 5, review.Reason{Fault: review.Weaker}},
		"too small a fact":  {"", "7k/6pp/8/2r1n3/3P4/8/PP6/KB6 w - - 0 1 PQQ", "d4e5", "d4c5", 40, review.Reason{Fault: review.Weaker}},
		"as good":           {"", "6nk/6pp/8/8/8/8/PP6/KN6 w - - 0 1 PRR", "a2a3", "a2a4", 1, review.Reason{}},
		"a mate allowed":    {"orthodox", "4r1k1/8/8/8/8/8/5PPP/R5K1 w - -", "a1a2", "h2h3", 50, review.Reason{Fault: review.AllowsWin}},
		"an unguarded rook": {"orthodox", "3r2k1/8/8/8/8/2P5/6KP/R7 w - -", "a1d1", "a1a2", 15, review.Reason{Fault: review.ExposesPiece, Piece: "R", Square: "d1"}},
		"a guarded rook":    {"orthodox", "3r2k1/8/8/8/R7/2P5/6KP/8 w - -", "a4d4", "a4a2", 15, review.Reason{Fault: review.Weaker}},
	} {
		setup := &stored.Setup{Position: c.position}
		for _, variant := range variants.Shipped() {
			if variant.GetId() == c.variant {
				setup.Variant = variant
			}
		}
		rolled, err := games.Library(nil).Start(setup)
		if err != nil {
			t.Fatal(name, err)
		}
		worse, best := review.Line{Actions: strings.Fields(c.worse), Chance: 60 - c.loss}, review.Line{Actions: strings.Fields(c.best), Chance: 60}
		if got := Explain(rolled, worse, best); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

// playOut returns the ledger of a game between two levels.
func playOut(t testing.TB, random *rand.Rand, levels [2]string) *review.Ledger {
	script := &stored.Script{Setup: &stored.Setup{}}
	game, _ := games.DiceChess("")
	for game.Result() == nil {
		turn := &stored.ScriptTurn{Faces: []byte{byte(1 + random.IntN(6)), byte(1 + random.IntN(6)), byte(1 + random.IntN(6))}}
		game, _ = game.Roll(turn.GetFaces())
		turn.Actions, _ = game.Plan(levels[game.Mover()-games.White], random, nil)
		if game = after(game, turn.GetActions()); game.Result() == nil {
			game, _ = game.Pass()
		}
		script.Turns = append(script.Turns, turn)
	}
	played, err := replay.Of(nil, script)
	if err != nil {
		t.Fatal(err)
	}
	appraisals := make([]*stored.Appraisal, len(played.Turns))
	for i, turn := range played.Turns {
		if appraisals[i], err = Appraise(i+1, turn, reducer.Mind{Random: random}); err != nil || !Fits(appraisals[i], played) {
			t.Fatalf("turn %d: {%v}, %v", i+1, appraisals[i], err)
		}
	}
	return Ledger(played, appraisals)
}

func TestALedgerEndsInTheResultAndBlamesTheWeakerSidesChoices(t *testing.T) {
	random, skill := rand.New(rand.NewPCG(1, 2)), 0
	for range 4 {
		ledger := playOut(t, random, [2]string{"easy", "expert"})
		if end := ledger.Balance(ledger.Winner).End; end != 100 {
			t.Errorf("the winner ends at %d%%", end)
		}
		skill += ledger.Balance(games.Black).Skill
	}
	if skill < 40 {
		t.Errorf("the expert's choices gained it %d points in four games", skill)
	}
}

// BenchmarkLedger reports the mean size of each part of a ledger, in points.
func BenchmarkLedger(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var luck, skill, unexplained int
	for b.Loop() {
		balance := playOut(b, random, [2]string{"medium", "hard"}).Balance(games.White)
		luck, skill, unexplained = luck+max(balance.Luck, -balance.Luck), skill+max(balance.Skill, -balance.Skill), unexplained+max(balance.Unexplained, -balance.Unexplained)
	}
	for unit, sum := range map[string]int{"luck": luck, "skill": skill, "unexplained": unexplained} {
		b.ReportMetric(float64(sum)/float64(b.N), unit)
	}
}
