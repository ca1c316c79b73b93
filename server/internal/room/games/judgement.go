package games

import (
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/room/games/fairybot"
)

// diceChessIn returns false for a fairy or an added game.
func diceChessIn(g Game) (engine.Game, bool) {
	if d, ok := g.(*turn).at.(*diceChess); ok {
		return d.game, true
	}
	return engine.Game{}, false
}

// ChanceBefore returns the chance of winning that the mover had before the roll, none of which has been played.
func ChanceBefore(rolled Game) float64 {
	d, ok := diceChessIn(rolled)
	if !ok {
		return closeChance(rolled, rolled.Mover())
	}
	return bot.Prospect(d)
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
	return closeChance(done, mover)
}

// closeChance is Game.Chance with a few milliseconds of search, where a game has one.
func closeChance(g Game, side pb.Side) float64 {
	v, ok := g.(*turn).at.(*variantGame)
	if !ok || v.Result().Ending != game.Ongoing {
		return g.Chance(side)
	}
	chance := fairybot.Chance(v.game)
	if game.Side(side) != v.Mover() {
		return 1 - chance
	}
	return chance
}

// HasLuck reports whether Luck measures a game's rolls, as it does only in Dice Chess.
func HasLuck(g Game) bool {
	_, ok := diceChessIn(g)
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
