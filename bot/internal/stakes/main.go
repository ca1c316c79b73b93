// Stakes measures the bots' doubling against fixed thresholds, in points a game.
// The cube changes no turn, so each of the master's games against itself is scored
// twice, with the two policies changing sides.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/bot/internal/selfplay"
	"github.com/rollroom/rollroom/engine"
)

const maxCube = 64

// policy decides about the cube before the mover's roll.
type policy struct {
	doubles func(game engine.Game, owned bool) bool
	takes   func(game engine.Game) bool
}

// thresholds doubles from a chance of 70%, and takes from 25%.
func thresholds(chance func(engine.Game) float64) policy {
	return policy{
		doubles: func(game engine.Game, _ bool) bool { return chance(game) >= 0.70 },
		takes:   func(game engine.Game) bool { return chance(game) <= 0.75 },
	}
}

var rivals = [...]struct {
	name string
	policy
}{
	{"thresholds on the expert's estimate", thresholds(func(game engine.Game) float64 { return bot.Advantage(game, game.Mover()) })},
	{"thresholds on the master's estimate", thresholds(bot.Prospect)},
}

func main() {
	games := flag.Int("games", 40_000, "games to play")
	seed := flag.Uint64("seed", 1, "seed of the dice")
	flag.Parse()
	ours := policy{bot.Doubles, bot.Takes}
	var sums, squares [len(rivals)]float64
	for i := range *games {
		history, final, err := selfplay.History(bot.Master, rand.New(rand.NewPCG(*seed, uint64(i))))
		if err != nil {
			log.Fatal(err)
		}
		history = slices.DeleteFunc(history, engine.Game.Rolled)
		for r, rival := range rivals {
			points := (whitesPoints(history, final, [2]policy{ours, rival.policy}) - whitesPoints(history, final, [2]policy{rival.policy, ours})) / 2
			sums[r], squares[r] = sums[r]+points, squares[r]+points*points
		}
	}
	for r, rival := range rivals {
		n := float64(*games)
		mean := sums[r] / n
		fmt.Printf("against %s: %+.3f ± %.3f points a game\n", rival.name, mean, 1.96*math.Sqrt((squares[r]/n-mean*mean)/n))
	}
}

// whitesPoints plays the cube through a game. As at a table, nobody doubles until both have rolled.
func whitesPoints(history []engine.Game, final engine.Game, policies [2]policy) float64 {
	stake, owner := 1.0, engine.White
	for turn, game := range history {
		mover, owned := game.Mover(), stake > 1
		if turn < 2 || stake == maxCube || owned && owner != mover || !policies[mover].doubles(game, owned) {
			continue
		}
		if !policies[mover.Other()].takes(game) {
			return stake * float64(1-2*int(mover))
		}
		stake, owner = 2*stake, mover.Other()
	}
	return stake * (2*bot.Advantage(final, engine.White) - 1)
}
