package lobby

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

// unsettledIndex lists the online games with clocks whose results are still to
// come. They must end and be settled even if nobody returns to them.
const (
	unsettledIndex = "unsettled"
	maxUnsettled   = 100_000
	// A game is listed just before it is created, so a new one may have no log yet.
	creationTime = time.Minute
)

func (l *Lobby) markUnsettled(ctx context.Context, game string) error {
	return l.store.Rank(ctx, unsettledIndex, game, float64(time.Now().Unix()), maxUnsettled)
}

// Settle enters a finished game in its players' profiles and frees its code.
func (l *Lobby) Settle(ctx context.Context, game table.Summary) (*stored.Settled, error) {
	settled, err := l.profiles.Record(ctx, game)
	if err != nil {
		return nil, err
	}
	return settled, errors.Join(l.releaseCode(ctx, game.Code, game.ID), l.store.Unrank(ctx, unsettledIndex, game.ID))
}

// WakeUnsettled loads the games that were running when the server last stopped.
func (l *Lobby) WakeUnsettled(ctx context.Context) error {
	games, err := l.store.Top(ctx, unsettledIndex, 0, maxUnsettled)
	if err != nil {
		return err
	}
	for _, game := range games {
		err := l.Rooms.Wake(ctx, game.Member)
		if errors.Is(err, phrase.ErrNoGame) {
			if time.Since(time.Unix(int64(game.Score), 0)) < creationTime {
				continue
			}
			err = l.store.Unrank(ctx, unsettledIndex, game.Member)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			l.log.Warn("a running game did not load", zap.String("game", game.Member), zap.Error(err))
		}
	}
	return nil
}
