// Calibrate plays seeded games of one level against itself, and prints how well
// bot.Advantage and bot.Prospect foretold their results.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/bot/internal/selfplay"
)

func main() {
	games := flag.Int("games", 4000, "games to play")
	name := flag.String("level", "expert", "the level that plays both sides")
	flag.Parse()
	level, err := bot.ParseLevel(*name)
	if err != nil {
		log.Fatal(err)
	}
	var beforeRoll, inTurn, masters tally
	for seed := range *games {
		if err := play(level, rand.New(rand.NewPCG(0, uint64(seed))), &beforeRoll, &inTurn, &masters); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("Before the roll")
	beforeRoll.print(os.Stdout)
	fmt.Println("\nBefore each action, unless the king can be taken")
	inTurn.print(os.Stdout)
	fmt.Println("\nBefore the roll, by the master")
	masters.print(os.Stdout)
}

func play(level bot.Level, random *rand.Rand, beforeRoll, inTurn, masters *tally) error {
	history, final, err := selfplay.History(level, random)
	if err != nil {
		return err
	}
	for _, game := range history {
		if !game.Rolled() {
			beforeRoll.foretell(game, bot.Advantage(game, game.Mover()))
			masters.foretell(game, bot.Prospect(game))
		} else if game.KingCapture() == nil {
			inTurn.foretell(game, bot.Advantage(game, game.Mover()))
		}
	}
	beforeRoll.settle(final)
	inTurn.settle(final)
	masters.settle(final)
	return nil
}
