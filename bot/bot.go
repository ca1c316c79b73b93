// Package bot chooses Dice Chess turns and judges positions. It has no I/O or
// clock, and takes its randomness from the caller, so a seed repeats a choice.
package bot

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/engine"
)

// Choose returns the actions that finish the mover's turn, from the roll or from
// mid-turn. It returns none when the game offers none. Every level from Medium up
// captures the king whenever it can, in as few actions as possible.
//
// Only Expert and Master heed timeUp: they ask often, and answer soon after it is true.
// With nil they do a fixed amount of work, so that a seed repeats the choice.
func Choose(level Level, game engine.Game, random *rand.Rand, timeUp func() bool) []engine.Action {
	if level == Easy {
		return randomTurn(game, random)
	}
	if player, ok := beginners[level]; ok {
		return player.turn(game, random)
	}
	if turn := game.KingCapture(); turn != nil {
		return turn
	}
	if level == Master && len(game.Actions(nil)) > 0 {
		return master.turn(game, timeUp)
	}
	if level == Expert && len(game.Actions(nil)) > 0 {
		return expert.turn(game, timeUp)
	}
	size, pick := hardShortlist, soundest
	switch level {
	case Medium:
		size = 1
	case Careful:
		size, pick = carefulShortlist, richestSafe
	}
	switch turns := richestTurns(game, size, random); len(turns) {
	case 0:
		return nil
	case 1:
		return turns[0].actions()
	default:
		return pick(game, turns).actions()
	}
}

func randomTurn(game engine.Game, random *rand.Rand) (turn []engine.Action) {
	for actions := game.Actions(nil); len(actions) > 0; actions = game.Actions(actions[:0]) {
		action := actions[random.IntN(len(actions))]
		turn = append(turn, action)
		game = after(game, action)
	}
	return turn
}

// after returns the game that follows from actions which the engine offered.
func after(game engine.Game, actions ...engine.Action) engine.Game {
	for _, action := range actions {
		if err := game.Play(action); err != nil {
			panic(err)
		}
	}
	return game
}
