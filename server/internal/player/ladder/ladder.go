// Package ladder follows a player's results against the bots at Dice Chess: which
// levels they have beaten, and which is an even match. It is pure.
package ladder

import (
	"math"
	"slices"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// oddsPerLevel is about how a level fares against the one below.
	oddsPerLevel = 2.0
	// A result moves a player by a stride times its surprise, which is a half in an even match.
	// The first games take long strides, to find the level soon; then the dice must not toss it about.
	firstStride, laterStride = 2.0, 0.8
	firstGames               = 8
)

// Of returns a player's ladder, which nobody may change. A profile that has none gets one from its
// history, where a game with hints or from a given position looks like any other.
func Of(profile *stored.Profile) *stored.Ladder {
	if profile.GetLadder() != nil {
		return profile.GetLadder()
	}
	ladder := &stored.Ladder{}
	for _, game := range slices.Backward(profile.GetHistory()) {
		ladder = After(ladder, game)
	}
	return ladder
}

// Fair reports whether a game was played from the usual start, and without hints.
func Fair(game stage.Summary) bool { return game.Setup.GetPosition() == "" && !game.Hinted }

// After returns the ladder with one more game, or as it was unless that is Dice Chess against a bot.
func After(ladder *stored.Ladder, game *stored.Finished) *stored.Ladder {
	level, err := bot.ParseLevel(game.GetOpponent().Level())
	if err != nil || game.GetVariant() != "" {
		return ladder
	}
	beaten, score := ladder.GetBeaten(), 0.0
	switch game.GetResult().GetWinner() {
	case game.GetSide():
		beaten, score = union(beaten, []string{level.String()}), 1
	case pb.Side_SIDE_UNSPECIFIED:
		score = 0.5
	}
	stride := laterStride
	if ladder.GetGames() < firstGames {
		stride = firstStride
	}
	levels := bot.Ladder()
	expected := 1 / (1 + math.Pow(oddsPerLevel, float64(slices.Index(levels, level))-ladder.GetHeight()))
	height := ladder.GetHeight() + stride*(score-expected)
	return &stored.Ladder{Beaten: beaten, Height: min(max(height, 0), float64(len(levels)-1)), Games: ladder.GetGames() + 1}
}

// Merge joins two ladders of one person. The height is the one that rests on more games.
func Merge(a, b *stored.Ladder) *stored.Ladder {
	if b.GetGames() > a.GetGames() {
		a, b = b, a
	}
	return &stored.Ladder{Beaten: union(a.GetBeaten(), b.GetBeaten()), Height: a.GetHeight(), Games: a.GetGames() + b.GetGames()}
}

// Match returns the level that is nearest to an even match.
func Match(ladder *stored.Ladder) bot.Level {
	levels := bot.Ladder()
	return levels[min(max(int(math.Round(ladder.GetHeight())), 0), len(levels)-1)]
}

// Beaten reports whether the player has won a game that counts against a level.
func Beaten(ladder *stored.Ladder, level bot.Level) bool {
	return slices.Contains(ladder.GetBeaten(), level.String())
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
