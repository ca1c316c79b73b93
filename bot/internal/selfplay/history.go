package selfplay

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
)

// History has a level play itself. It returns the game before each roll and each action, and at its end.
func History(level bot.Level, random *rand.Rand) (history []engine.Game, final engine.Game, _ error) {
	game := engine.NewGame()
	for game.Outcome() == engine.Ongoing {
		history = append(history, game)
		if err := game.Roll(roll(random)); err != nil {
			return nil, game, err
		}
		for _, action := range bot.Choose(level, game, random, nil) {
			history = append(history, game)
			if err := game.Play(action); err != nil {
				return nil, game, err
			}
		}
		if err := game.EndTurn(); err != nil && game.Outcome() == engine.Ongoing {
			return nil, game, err
		}
	}
	return history, game, nil
}

func roll(random *rand.Rand) (dice [3]engine.Kind) {
	for i := range dice {
		dice[i] = engine.Kind(1 + random.IntN(6))
	}
	return dice
}
