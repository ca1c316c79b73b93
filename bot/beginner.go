package bot

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/engine"
)

// beginner plays one action at a time, so it finds no capture that needs a
// preparing move, and it never asks what the opponent could do next. Its blind
// spots are fixed: chance only chooses among actions that look alike to it.
type beginner struct {
	reach      int  // how many squares away it notices a capture
	looksBack  bool // it notices captures behind a piece, too
	knowsWorth bool // it takes the best piece, not the nearest
	mindsKing  bool // it does not march its king forward with the rest
}

var beginners = map[Level]beginner{
	Sleepy: {reach: 1},
	Hasty:  {reach: 2, looksBack: true},
	Eager:  {reach: 7, looksBack: true, knowsWorth: true, mindsKing: true},
}

// How an action appeals to a beginner, least first. A capture adds to takes.
const (
	overlooked = iota // a capture that it has not noticed, played only if nothing else is legal
	wanders
	advances
	queens
	takes
	takesKing = takes + 10
)

func (b beginner) turn(game engine.Game, random *rand.Rand) (turn []engine.Action) {
	for actions := game.Actions(nil); len(actions) > 0; actions = game.Actions(actions[:0]) {
		random.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
		best := actions[0]
		for _, action := range actions[1:] {
			if b.appeal(game, action) > b.appeal(game, best) {
				best = action
			}
		}
		turn = append(turn, best)
		game = after(game, best)
	}
	return turn
}

func (b beginner) appeal(game engine.Game, action engine.Action) int {
	from, to := action.From(), action.To()
	ahead, aside := to.Rank()-from.Rank(), to.File()-from.File()
	if game.Mover() == engine.Black {
		ahead = -ahead
	}
	distance := max(ahead, -ahead, aside, -aside)
	switch victim, promotion := game.At(to).Kind, action.Promotion(); {
	case promotion != 0 && promotion != engine.Queen && victim != engine.King:
		return overlooked
	case victim == 0 && promotion != 0:
		return queens
	case victim == 0 && ahead > 0 && (!b.mindsKing || game.At(from).Kind != engine.King):
		return advances
	case victim == 0:
		return wanders
	case distance > b.reach || ahead < 0 && !b.looksBack:
		return overlooked
	case victim == engine.King:
		return takesKing
	case b.knowsWorth:
		return takes + worth[victim]
	default:
		return takes + b.reach - distance
	}
}
