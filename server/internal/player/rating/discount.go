package rating

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// A game is short unless each side has had three turns.
	shortTurns = 6
	// An opponent counts for nothing at unknownAt or above, and more and more down to provisionalAt.
	unknownAt = 300.0
	// Full games against anybody narrow a deviation to about here, so that
	// newcomers who meet only each other come to count for each other.
	introducedAt = 200.0
)

// Played is a game with what decides its worth.
type Played struct {
	Game
	Turns  uint32 // of both sides
	Repeat bool   // the two have played a rated game lately
}

// AfterPlaying is After for one game, less what could have been arranged with a
// friend or a second device. It also says why, if the game counted for under half.
func AfterPlaying(before *stored.Rating, at time.Time, game Played) (*stored.Rating, stored.Discount) {
	full := After(before, at, game.Game)
	switch short := game.Turns < shortTurns; {
	case game.Repeat:
		return before, stored.Discount_DISCOUNT_REPEAT
	case short && game.Score == 0: // else resigning early would be a way out
		return full, stored.Discount_DISCOUNT_UNSPECIFIED
	case short:
		return before, stored.Discount_DISCOUNT_SHORT_GAME
	}
	trust := min(max((unknownAt-game.Opponent.GetDeviation())/(unknownAt-provisionalAt), 0), 1)
	full.Value = between(before.GetValue(), full.GetValue(), trust)
	if before.GetDeviation() <= introducedAt {
		full.Deviation = between(before.GetDeviation(), full.GetDeviation(), trust)
	}
	if trust < 0.5 {
		return full, stored.Discount_DISCOUNT_NEW_OPPONENT
	}
	return full, stored.Discount_DISCOUNT_UNSPECIFIED
}

func between(from, to, share float64) float64 { return from + share*(to-from) }
