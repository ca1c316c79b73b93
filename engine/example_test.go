package engine_test

import (
	"fmt"
	"log"

	"github.com/rollroom/rollroom/engine"
)

func Example() {
	game := engine.NewGame()
	if err := game.Roll([3]engine.Kind{engine.Queen, engine.Pawn, engine.Bishop}); err != nil {
		log.Fatal(err)
	}
	for actions := game.Actions(nil); len(actions) > 0; actions = game.Actions(nil) {
		fmt.Println(actions[0], "of", len(actions))
		if err := game.Play(actions[0]); err != nil {
			log.Fatal(err)
		}
	}
	if err := game.EndTurn(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Mover(), "rolls next")
	// Output:
	// b2b3 of 6
	// c1b2 of 2
	// d1c1 of 1
	// black rolls next
}
