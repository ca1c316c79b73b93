package arena

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/engine"
)

// Game is how one game went.
type Game struct {
	Outcome engine.Outcome
	// Forfeit, if not nil, is why the loser lost.
	Forfeit error
	// Turns and Thought are each side's turns and the time that they took, by engine.Side.
	Turns   [2]int
	Thought [2]time.Duration
	// WhitesLuck is what both sides' rolls added to White's chance, if that was measured.
	WhitesLuck float64
}

// Play plays a game from the usual array. The seed and the deal fix the dice of
// every turn, whoever plays and whatever they choose. If watch is not nil, it is
// shown each turn with the game as rolled. Play fails only if ctx ends.
func Play(ctx context.Context, white, black Player, seed, deal uint64, watch func(engine.Game, []engine.Action)) (Game, error) {
	var (
		result  Game
		game    = engine.NewGame()
		players = [2]Player{white, black}
		dice    = rand.New(rand.NewPCG(seed, deal))
		choices = rand.New(rand.NewPCG(dice.Uint64(), dice.Uint64()))
	)
	die := func() engine.Kind { return engine.Pawn + engine.Kind(dice.IntN(6)) }
	for game.Outcome() == engine.Ongoing {
		must(game.Roll([3]engine.Kind{die(), die(), die()}))
		side, start := game.Mover(), time.Now()
		turn, err := players[side].Turn(ctx, game, choices)
		if ctx.Err() != nil {
			return Game{}, context.Cause(ctx)
		}
		if err != nil {
			result.Outcome, result.Forfeit = winFor(side.Other()), err
			return result, nil //nolint:nilerr // a forfeit is a result
		}
		result.Turns[side]++
		result.Thought[side] += time.Since(start)
		if watch != nil {
			watch(game, turn)
		}
		for _, action := range turn {
			must(game.Play(action))
		}
		if game.Outcome() == engine.Ongoing {
			must(game.EndTurn())
		}
	}
	result.Outcome = game.Outcome()
	return result, nil
}

func winFor(side engine.Side) engine.Outcome {
	if side == engine.White {
		return engine.WhiteWins
	}
	return engine.BlackWins
}

func must(err error) {
	if err != nil {
		panic(fmt.Errorf("arena: a player broke its contract: %w", err))
	}
}
