package lobby

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// tournamentOnly comes before a tournament's id in the value of its code.
const tournamentOnly = "tournament/"

// TournamentCode returns a code that Follow leads to a tournament by.
func (l *Lobby) TournamentCode(ctx context.Context, id string, life time.Duration) (string, error) {
	return l.reserveSecret(ctx, gameCodes, tournamentOnly+id, life)
}

// ReleaseTournamentCode frees a code, unless it has passed to something else.
func (l *Lobby) ReleaseTournamentCode(ctx context.Context, id, code string) error {
	return l.release(ctx, code, tournamentOnly+id)
}

// StartPairing starts a game with both seats filled, unless it exists or has existed.
// It calls draft only then.
func (l *Lobby) StartPairing(ctx context.Context, id string, draft func() (stage.Draft, error)) error {
	if exists, err := l.Exists(ctx, id); exists || err != nil || l.Moved(ctx, id) {
		return err
	}
	game, err := draft()
	if err != nil {
		return err
	}
	return l.Begin(ctx, id, game)
}
