package archive

import (
	"slices"
	"testing"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestRecordsWithTooLittleToMate(t *testing.T) {
	all := variants.Shipped()
	chess := all[slices.IndexFunc(all, func(v *stored.Variant) bool { return v.GetId() == "orthodox" })]
	for _, c := range []struct {
		name, result, termination string
		moves                     []string
		replays                   bool
	}{
		{"drawn at the capture", "1/2-1/2", "no_progress", []string{"a1b3"}, true},
		{"played on and won on time, as in release 1", "0-1", "timeout", []string{"a1b3", "e8e7"}, true},
		{"drawn with the pawn still there", "1/2-1/2", "no_progress", []string{"e1e2"}, false},
		{"won by the draw", "1-0", "no_progress", []string{"a1b3"}, false},
	} {
		game := &Game{
			InitialDFEN: "4k3/8/8/8/8/1p6/8/N3K3 w - -", Variant: &Variant{Definition: chess.GetDefinition()},
			Result: c.result, Termination: c.termination,
		}
		for _, move := range c.moves {
			game.Turns = append(game.Turns, Turn{Moves: []string{move}})
		}
		played, err := game.Replay(nil)
		if (err == nil) != c.replays || err == nil && replay.Score(played.Result) != c.result {
			t.Errorf("%s: %v, %v", c.name, played, err)
		}
	}
}
