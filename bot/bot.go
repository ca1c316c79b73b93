// Package bot chooses Dice Chess turns and judges positions. It has no I/O or
// clock, and takes its randomness from the caller, so a seed repeats a choice.
package bot

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/engine"
)

// hardShortlist bounds how many turns Hard judges in full. Most rolls have fewer.
const hardShortlist = 1024

// Choose returns the actions that finish the mover's turn, from the roll or from
// mid-turn. It returns none when the game offers none. Every level but Easy
// captures the king whenever it can, in as few actions as possible.
//
// Only Expert heeds timeUp: it asks often, and answers soon after it is true.
// With nil it does a fixed amount of work, so that a seed repeats the choice.
func Choose(level Level, game engine.Game, random *rand.Rand, timeUp func() bool) []engine.Action {
	if level == Easy {
		return randomTurn(game, random)
	}
	for actions := 1; actions <= 2; actions++ {
		if turn := kingCaptureWithin(game, actions); turn != nil {
			return turn
		}
	}
	size := hardShortlist
	if level == Medium {
		size = 1
	}
	switch turns := richestTurns(game, size, random); len(turns) {
	case 0:
		return nil
	case 1:
		return turns[0].actions()
	default:
		return soundest(game, turns).actions()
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

// kingCaptureWithin returns a win of at most limit actions, or nil.
func kingCaptureWithin(game engine.Game, limit int) []engine.Action {
	for _, action := range game.Actions(nil) {
		if game.At(action.To()).Kind == engine.King {
			return []engine.Action{action}
		}
		if limit > 1 {
			if rest := kingCaptureWithin(after(game, action), limit-1); rest != nil {
				return append([]engine.Action{action}, rest...)
			}
		}
	}
	return nil
}

// soundest returns the turn with the best chance of winning. The turns come
// richest first, so the search ends once material alone rules out the rest.
func soundest(game engine.Game, turns []candidate) candidate {
	side := game.Mover()
	lead := materialLead(game, side)
	best, bestChance := turns[0], 0.0
	judged := make(map[engine.Game]bool) // many orders of actions reach one position
	for _, turn := range turns {
		atBest := prospects(lead+turn.gain, 1)
		if atBest <= bestChance {
			break
		}
		next := after(game, turn.actions()...)
		if next.EndTurn() != nil || judged[next] {
			continue
		}
		judged[next] = true

		chance := 0.5
		if next.Outcome() != engine.Drawn {
			survival := 1 - strikeChance(next, side.Other())
			if survival*atBest <= bestChance {
				continue
			}
			chance = survival * prospects(lead+turn.gain, strikeChance(next, side))
		}
		if chance > bestChance {
			best, bestChance = turn, chance
		}
	}
	return best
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
