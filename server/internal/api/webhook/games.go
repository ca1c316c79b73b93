package webhook

import (
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// startedLife bounds the mark of a game that is never finished.
const startedLife = 90 * 24 * time.Hour

// startedKey marks an unfinished game whose start has been published. Its log cannot
// say so, and its room asks again at each load, which may be days later.
func startedKey(game string) string { return "webhook/started/" + game }

// FollowGames publishes game.started and game.finished. Call it before any room runs.
func (p *Publisher) FollowGames(l *lobby.Lobby) {
	l.OnStart(p.gameStarted)
	l.OnResult(p.gameFinished)
}

func (p *Publisher) gameStarted(ctx context.Context, game stage.Summary, at time.Time) error {
	if _, err := p.outbox.store.Get(ctx, startedKey(game.ID)); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if err := p.Publish(ctx, Event{Type: "game.started", Subject: game.ID, At: at, Data: describeGame(game)}); err != nil {
		return err
	}
	return p.outbox.store.Swap(ctx, startedKey(game.ID), nil, []byte{}, startedLife)
}

func (p *Publisher) gameFinished(ctx context.Context, game stage.Summary, settled *stored.Settled) error {
	if game.Setup.GetLesson() > 0 {
		return nil
	}
	if err := p.Publish(ctx, Event{Type: "game.finished", Subject: game.ID, At: game.EndedAt, Data: describeResult(game, settled)}); err != nil {
		return err
	}
	return p.outbox.store.Swap(ctx, startedKey(game.ID), []byte{}, nil, 0)
}
