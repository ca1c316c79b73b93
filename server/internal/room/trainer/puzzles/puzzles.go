// Package puzzles holds the daily puzzles: positions from the master's games against
// itself in which one turn is clearly the best.
package puzzles

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

//go:generate go run ../../../tools/puzzles -o puzzles.txt

// Each line is a DFEN with its dice, a tab, and the best turn.
//
//go:embed puzzles.txt
var file string

var lines = strings.Split(strings.TrimSpace(file), "\n")

// Of returns the puzzle of a day, counted from 1970, and the game of one turn that it is of.
func Of(day uint32) (*stored.Script, *stored.Exercise, error) {
	position, answer, _ := strings.Cut(lines[int(day)%len(lines)], "\t")
	rolled, err := games.DiceChess(position)
	if err != nil {
		return nil, nil, fmt.Errorf("the puzzle of day %d: %w", day, err)
	}
	best := strings.Fields(answer)
	appraisal := &stored.Appraisal{Turn: 1, Best: analysis.Chance(rolled, best), BestActions: best}
	script := &stored.Script{Setup: &stored.Setup{Position: position}, Turns: []*stored.ScriptTurn{{}}}
	return script, &stored.Exercise{Day: day, Appraisal: appraisal}, nil
}
