package fairy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestALineAgreesWithTheGame(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	outcomes := map[Ending]Outcome{Checkmate: Lost, RoyalCaptured: Lost, Stalemate: Drawn, Repetition: Drawn, NoProgress: Drawn}
	for round := range 12 {
		definition := strings.Replace(zoo, "[K]", "win = "+[]string{"mate", "capture"}[round%2]+"\n[K]", 1)
		game := after(t, definition, "rwovk2r/pppp1ppp/8/8/8/8/PPPP1PPP/RWOVK2R w KQkq -", "")
		for game.Ending() == Ongoing {
			line, legal := game.Line(), []Move(nil)
			for _, m := range line.AppendCandidates(nil, false) {
				if line.Try(m) {
					legal = append(legal, m)
					line.Undo()
				}
			}
			if !slices.Equal(legal, game.Position().Moves()) {
				t.Fatalf("%s: the line has the moves %v", game.FEN(), legal)
			}
			entries := game.Entries()
			entry := entries[random.IntN(len(entries))]
			if sharp := slices.Contains(line.AppendCandidates(nil, true), entry.Move); sharp != (game.position.board.takesFoe(entry.Move) || entry.promotion != 0) {
				t.Fatalf("%s: %s is sharp: %t", game.FEN(), entry.Name, sharp)
			}
			line.Try(entry.Move)
			game, _, _ = game.Play(entry.Name)
			got := line.Outcome()
			if got == Undecided && len(game.Position().Moves()) == 0 {
				got = line.Stuck()
			}
			if got != outcomes[game.Ending()] || line.Key() != game.Line().Key() {
				t.Fatalf("%s: outcome %d for ending %d", game.FEN(), got, game.Ending())
			}
		}
	}
}

func TestALineIsDrawnByASecondVisitOfItsOwnOrAThirdOfTheGame(t *testing.T) {
	for _, c := range []struct {
		played, tried string
		want          Outcome
	}{
		{"", "a2b2 h8g8 b2a2", Undecided},
		{"", "a2b2 h8g8 b2a2 g8h8", Drawn},
		{"a2b2 h8g8", "b2a2 g8h8", Undecided},
		{"a2b2 h8g8 b2a2 g8h8 a2b2 h8g8", "b2a2 g8h8", Drawn},
	} {
		line := after(t, zoo, "7k/8/8/8/8/8/R7/4K3 w - -", c.played).Line()
		for name := range strings.FieldsSeq(c.tried) {
			moves := line.Position().Moves()
			line.Try(moves[slices.IndexFunc(moves, func(m Move) bool { return m.shortName() == name })])
		}
		if got := line.Outcome(); got != c.want {
			t.Errorf("%s, then %s: got %d, want %d", c.played, c.tried, got, c.want)
		}
	}
}
