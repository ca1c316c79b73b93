package games

import (
	"math/rand/v2"
	"strings"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
)

// diceChessIn returns false for a fairy or an added game.
func diceChessIn(game Game) (engine.Game, bool) {
	if d, ok := game.(*turn).at.(*diceChess); ok {
		return d.game, true
	}
	return engine.Game{}, false
}

// ChanceBefore returns the chance of winning that the mover had before the roll, none of which has been played.
func ChanceBefore(rolled Game) float64 {
	d, ok := diceChessIn(rolled)
	if !ok {
		return rolled.Chance(rolled.Mover())
	}
	const fieldsBeforeDice = 6
	unrolled, _ := engine.ParseDFEN(strings.Join(strings.Fields(d.DFEN())[:fieldsBeforeDice], " ")) // the engine wrote it
	return bot.Prospect(unrolled)
}

// ChanceAfter returns the chance of winning of the side that has just completed its turn.
func ChanceAfter(done Game) float64 {
	mover := done.Mover()
	if next, err := done.Pass(); err == nil {
		done = next
	}
	if d, ok := diceChessIn(done); ok && done.Mover() != mover {
		return 1 - bot.Prospect(d)
	}
	return done.Chance(mover)
}

// HasLuck reports whether Luck measures a game's rolls, as it does only in Dice Chess.
func HasLuck(game Game) bool {
	_, ok := diceChessIn(game)
	return ok
}

// Luck returns what a roll has added to the mover's chance, as against the average
// roll. It takes milliseconds.
func Luck(rolled Game) float64 {
	if d, ok := diceChessIn(rolled); ok {
		return bot.Luck(d)
	}
	return 0
}

// BestTurn returns the turn that the strongest judge prefers. The game must offer a move.
func BestTurn(rolled Game, random *rand.Rand, timeUp func() bool) (names []string, _ error) {
	d, ok := diceChessIn(rolled)
	if !ok {
		return rolled.Plan(bot.Master.String(), random, timeUp)
	}
	for _, action := range bot.Rank(d, timeUp)[0].Turn {
		names = append(names, action.String())
	}
	return names, nil
}
