// Package analysis judges the turns of a finished game: how good each was, why one
// was worse than the best, and how much the dice had to do with it. It is pure.
package analysis

import (
	"math"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// MaxTurns is how many of a game's turns are analysed.
	MaxTurns = 1000
	certain  = 1000 // a chance, in thousandths
)

// Appraise judges the turn with a number. One that was blocked or cut short gives nothing away.
func Appraise(number int, turn replay.Turn, mind reducer.Mind) (*stored.Appraisal, error) {
	found := &stored.Appraisal{
		Turn: uint32(number), Before: uint32(thousandths(games.ChanceBefore(turn.Rolled))), Luck: int32(thousandths(games.Luck(turn.Rolled))),
	}
	if !turn.Partial {
		found.Played = Chance(turn.Rolled, turn.Actions)
	}
	if found.Best = found.GetPlayed(); turn.Blocked {
		return found, nil
	}
	best, err := games.BestTurn(turn.Rolled, mind.Random, mind.TimeUp)
	if err != nil {
		return nil, err
	}
	switch chance := Chance(turn.Rolled, best); {
	case turn.Partial:
		found.Played, found.Best = chance, chance
	case chance > found.GetPlayed():
		found.Best, found.BestActions = chance, best
	}
	return found, nil
}

// Fits reports whether an appraisal from the store can be of a turn of this game.
func Fits(appraisal *stored.Appraisal, game *replay.Replay) bool {
	number, best := int(appraisal.GetTurn()), appraisal.GetBestActions()
	if number < 1 || number > len(game.Turns) || appraisal.GetPlayed() > appraisal.GetBest() || max(appraisal.GetBefore(), appraisal.GetBest()) > certain {
		return false
	}
	done := after(game.Turns[number-1].Rolled, best)
	return len(best) == 0 || done != nil && len(done.Moves()) == 0
}

// Chance returns the chance of winning that a whole, legal turn leaves, in thousandths.
func Chance(rolled games.Game, actions []string) uint32 {
	return uint32(thousandths(games.ChanceAfter(after(rolled, actions))))
}

// Percent rounds thousandths.
func Percent[T int | int32 | uint32](thousandths T) int {
	return int(math.Round(float64(thousandths) / 10))
}

func thousandths(chance float64) int { return int(math.Round(certain * chance)) }

// after returns nil if an action is illegal.
func after(game games.Game, actions []string) games.Game {
	for _, action := range actions {
		var err error
		if game, err = game.After(action); err != nil {
			return nil
		}
	}
	return game
}
