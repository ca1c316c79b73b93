// Command puzzles writes the daily puzzles. The master plays itself with seeded dice and
// a fixed amount of work, so the same network always gives the same file.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
)

const (
	// leastLead is how far the best turn must be ahead of any that ends elsewhere.
	leastLead = 0.06
	// leastChoices keeps out the rolls that leave little to think about.
	leastChoices = 8
	// openingTurns are much the same in every game.
	openingTurns = 4
	// Outside these chances a game is as good as decided.
	leastChance, mostChance = 0.3, 0.95
)

func main() {
	output := flag.String("o", "puzzles.txt", "the file to write")
	count := flag.Int("count", 366, "how many puzzles")
	seed := flag.Uint64("seed", 1, "of the dice")
	flag.Parse()

	random := rand.New(rand.NewPCG(*seed, 0))
	var file strings.Builder
	games := 0
	for found := 0; found < *count; games++ {
		if puzzle := firstPuzzle(random); puzzle != "" && !strings.Contains(file.String(), puzzle) {
			fmt.Fprintln(&file, puzzle)
			found++
		}
	}
	if err := os.WriteFile(*output, []byte(file.String()), 0o644); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d puzzles from %d games\n", *count, games)
}

// firstPuzzle plays a game until it holds one, or returns "" at its end.
func firstPuzzle(random *rand.Rand) string {
	face := func() engine.Kind { return engine.Pawn + engine.Kind(random.IntN(6)) }
	for game, turn := engine.NewGame(), 1; game.Outcome() == engine.Ongoing; turn++ {
		must(game.Roll([3]engine.Kind{face(), face(), face()}))
		if game.KingCapture() != nil {
			break
		}
		ranked := bot.Rank(game, nil)
		if turn > openingTurns && isPuzzle(game, ranked, random) {
			return game.DFEN() + "\t" + strings.Trim(fmt.Sprint(ranked[0].Turn), "[]")
		}
		game = after(game, ranked[0].Turn)
	}
	return ""
}

// isPuzzle wants one clearly best turn, which is not simply the one that takes most.
func isPuzzle(game engine.Game, ranked []bot.Judged, random *rand.Rand) bool {
	best := ranked[0]
	if len(ranked) < leastChoices || best.Chance-ranked[1].Chance < leastLead || best.Chance < leastChance || best.Chance > mostChance {
		return false
	}
	greedy := bot.Choose(bot.Medium, game, random, nil)
	return 1-bot.Prospect(after(game, greedy)) <= ranked[1].Chance
}

// after plays and ends a turn that does not take the king.
func after(game engine.Game, turn []engine.Action) engine.Game {
	for _, action := range turn {
		must(game.Play(action))
	}
	must(game.EndTurn())
	return game
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
