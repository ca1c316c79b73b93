package puzzles

import (
	"testing"
	"time"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
)

func TestEachDayOfAYearHasItsOwnPuzzleWithALegalAnswerAndNoKingToTake(t *testing.T) {
	seen := map[string]bool{}
	for day := range uint32(366) {
		script, exercise, err := Of(20_000 + day)
		if err == nil {
			_, err = trainer.Exercise(nil, script, exercise, "ann", time.Time{})
		}
		if err != nil {
			t.Fatal(err)
		}
		position := script.GetSetup().GetPosition()
		if game, _ := engine.ParseDFEN(position); seen[position] || game.KingCapture() != nil {
			t.Errorf("%s comes twice, or has a king to take", position)
		}
		seen[position] = true
	}
}
