package lobby

import (
	"context"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Settle enters a finished game in its players' profiles and frees its codes.
func (l *Lobby) Settle(ctx context.Context, game stage.Summary) (*stored.Settled, error) {
	settled, err := l.players.Record(ctx, game)
	if err != nil {
		return nil, err
	}
	return settled, l.releaseCodes(ctx, game)
}
