package main

import (
	"fmt"
	"io"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
)

// tally compares the movers' chances with their results, in tenths of the scale.
type tally struct {
	open         []forecast
	tenths       [10]struct{ count, foretold, scored float64 }
	squaredError float64
}

type forecast struct {
	side   engine.Side
	chance float64
}

func (t *tally) foretell(game engine.Game, chance float64) {
	t.open = append(t.open, forecast{game.Mover(), chance})
}

// settle scores the open forecasts by a finished game.
func (t *tally) settle(final engine.Game) {
	for _, f := range t.open {
		score, tenth := bot.Advantage(final, f.side), &t.tenths[min(9, int(10*f.chance))]
		tenth.count++
		tenth.foretold += f.chance
		tenth.scored += score
		t.squaredError += (f.chance - score) * (f.chance - score)
	}
	t.open = t.open[:0]
}

func (t *tally) print(w io.Writer) {
	total := 0.0
	for i, tenth := range t.tenths {
		if total += tenth.count; tenth.count > 0 {
			fmt.Fprintf(w, "%2d-%3d%% %7.0f positions, foretold %4.1f%%, scored %4.1f%%\n",
				10*i, 10*i+10, tenth.count, 100*tenth.foretold/tenth.count, 100*tenth.scored/tenth.count)
		}
	}
	fmt.Fprintf(w, "Brier score %.4f\n", t.squaredError/total)
}
