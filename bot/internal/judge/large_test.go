package judge

import (
	"math/bits"
	"strings"
	"testing"
)

func TestTheBoardsBeforeDoNotChangeARating(t *testing.T) {
	running := Trained().Judge()
	for _, game := range randomPositions(t, 20) {
		got, _ := running.Rate(BoardOf(&game))
		if want, _ := Trained().Judge().Rate(BoardOf(&game)); got != want {
			t.Fatalf("%s: %v after other boards, and %v alone", game.DFEN(), got, want)
		}
	}
}

func TestTheLargeNetworkRatesAMirrorImageAlike(t *testing.T) {
	j := Trained().Judge()
	for _, game := range randomPositions(t, 20) {
		board := BoardOf(&game)
		want, _ := j.Rate(board)
		for kind := range kinds {
			board.mover[kind], board.waiter[kind] = bits.Reverse64(bits.ReverseBytes64(board.mover[kind])), bits.Reverse64(bits.ReverseBytes64(board.waiter[kind]))
		}
		if got, _ := j.Rate(board); got != want {
			t.Fatalf("%s: %v, and mirrored %v", game.DFEN(), want, got)
		}
	}
}

func TestOneFullBoardCanFollowAnother(t *testing.T) {
	j := Trained().Judge()
	for _, c := range []struct {
		dfen  string
		ahead bool
	}{
		{"knnnnnnn/" + strings.Repeat("nnnnnnnn/", 2) + strings.Repeat("QQQQQQQQ/", 4) + "QQQQQQQK w - -", true},
		{strings.Repeat("qqqqqqqq/", 3) + "qqqkqqqq/NNNKNNNN/" + strings.Repeat("NNNNNNNN/", 2) + "NNNNNNNN w - -", false},
	} {
		game := parse(t, c.dfen)
		if logOdds, _ := j.Rate(BoardOf(&game)); logOdds > 0 != c.ahead {
			t.Errorf("%s: log odds %v", c.dfen, logOdds)
		}
	}
}

// BenchmarkRate rates the turns of some rolls in the order that a search meets them.
func BenchmarkRate(b *testing.B) {
	var boards []Board
	for i, game := range randomPositions(b, 2) {
		if game.Roll(Rolls[i*7%len(Rolls)].Dice) == nil && game.KingCapture() == nil {
			for _, next := range game.Successors() {
				boards = append(boards, BoardOf(&next))
			}
		}
	}
	for name, j := range map[string]Judge{"expert": Tuned().Judge(), "master": Trained().Judge()} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				j.Rate(boards[i%len(boards)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "boards/s")
		})
	}
}
