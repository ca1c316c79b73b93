package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/fairybot"
	"github.com/rollroom/rollroom/server/internal/tools/arena"
)

const (
	openingMoves = 4
	// An opening is drawn again, up to mostDraws times, while the chances are further than this from even.
	// Random moves often lose a fairy game outright, and such a pair says nothing of the players.
	mostUneven, mostDraws = 0.1, 100
)

type player func(request) (move string, err error)

// match plays pairs of games. Each pair has an opening of its own, and each player has White once.
func match(definition string, a, b player, pairs int, seed uint64) (tally arena.Tally, _ error) {
	variant, err := fairy.ParseVariant(definition)
	if err != nil {
		return tally, err
	}
	for pair := range pairs {
		random := rand.New(rand.NewPCG(seed, uint64(pair)))
		moves := opening(variant, random)
		var outcomes [2]engine.Outcome
		for i, players := range [2][2]player{{a, b}, {b, a}} {
			if outcomes[i], err = play(definition, variant.Start(), moves, players, random); err != nil {
				return tally, err
			}
		}
		tally.AddOutcomes(outcomes[0], outcomes[1])
	}
	return tally, nil
}

// play takes White's player, then Black's.
func play(definition string, game *fairy.Game, opening []string, players [2]player, random *rand.Rand) (_ engine.Outcome, err error) {
	untold := [2]request{{Definition: definition}, {Definition: definition}}
	for played := 0; game.Ending() == fairy.Ongoing && (game.Position().MayWin(false) || game.Position().MayWin(true)); played++ {
		var move string
		if mover := played % 2; played < len(opening) {
			move = opening[played]
		} else {
			untold[mover].Seed = random.Uint64()
			if move, err = players[mover](untold[mover]); err != nil {
				return 0, err
			}
			untold[mover] = request{}
		}
		if game, _, err = game.Play(move); err != nil {
			return 0, err
		}
		for side := range untold {
			untold[side].Moves = append(untold[side].Moves, move)
		}
	}
	switch ending := game.Ending(); {
	case ending != fairy.Checkmate && ending != fairy.RoyalCaptured:
		return engine.Drawn, nil
	case game.Position().BlackToMove():
		return engine.WhiteWins, nil
	default:
		return engine.BlackWins, nil
	}
}

func opening(variant *fairy.Variant, random *rand.Rand) (moves []string) {
	for range mostDraws {
		game := variant.Start()
		for moves = nil; len(moves) < openingMoves && game.Ending() == fairy.Ongoing; {
			moves = append(moves, openingMove(game, random))
			game, _, _ = game.Play(moves[len(moves)-1]) // it is one of the game's own
		}
		if game.Ending() == fairy.Ongoing && math.Abs(fairybot.Chance(game)-0.5) <= mostUneven {
			break
		}
	}
	return moves
}

// openingMove is a random one that takes nothing, if there is any.
func openingMove(game *fairy.Game, random *rand.Rand) string {
	entries := game.Entries()
	random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	quiet := slices.IndexFunc(entries, func(e fairy.Entry) bool { return len(game.Position().Board().Captures(e.Move)) == 0 })
	return entries[max(quiet, 0)].Name
}
