package rules

import (
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// An arena's points.
const (
	WinPoints  = 2
	DrawPoints = 1
)

// Result is how a game ended.
type Result struct {
	Game    string
	Outcome stored.GameOutcome
	// Forfeit says that the loser did not play, or walked away.
	Forfeit bool
	At      time.Time
}

// Record counts a result. It does nothing unless the game is in play, so it can be repeated.
func Record(t *stored.Tournament, result Result, now time.Time) {
	at := slices.IndexFunc(t.GetPlaying(), func(g *stored.TournamentGame) bool { return g.GetId() == result.Game })
	if at < 0 {
		return
	}
	game := t.Playing[at]
	t.Playing = slices.Delete(t.Playing, at, at+1)
	file(t, game, now)
	if isArena(t) && result.At.After(t.GetHead().EndsAt()) {
		result = Result{Outcome: stored.GameOutcome_GAME_OUTCOME_VOID}
	}
	game.Outcome, game.Forfeit = result.Outcome, result.Forfeit
	white, black := t.Entrant(game.GetWhite()), t.Entrant(game.GetBlack())
	white.FreeUnixMs, black.FreeUnixMs = now.UnixMilli(), now.UnixMilli()
	if winner, loser := winnerAndLoser(game); winner != 0 {
		t.Entrant(winner).Wins++
		t.Entrant(loser).Losses++
	} else if game.GetOutcome() == stored.GameOutcome_GAME_OUTCOME_DRAWN {
		white.Draws++
		black.Draws++
	}
	if isArena(t) {
		scoreArena(t, game)
	} else {
		scoreMatch(t, game, now)
	}
}

// file adds a game to those that have ended.
func file(t *stored.Tournament, game *stored.TournamentGame, now time.Time) {
	if t.Played = append(t.Played, game); t.GetSetup().BroadcastDelay() > 0 {
		game.EndedUnixMs = now.UnixMilli()
	}
}

// winnerAndLoser returns their numbers, or zeros.
func winnerAndLoser(game *stored.TournamentGame) (winner, loser uint32) {
	switch game.GetOutcome() {
	case stored.GameOutcome_GAME_OUTCOME_WHITE_WON:
		return game.GetWhite(), game.GetBlack()
	case stored.GameOutcome_GAME_OUTCOME_BLACK_WON:
		return game.GetBlack(), game.GetWhite()
	default:
		return 0, 0
	}
}
