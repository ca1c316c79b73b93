package lobby

import (
	"context"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Hook is one consequence of a finished game. Its room runs the hooks, in order,
// until all succeed in one pass and the log records that. A hook may therefore run
// again, on any node, and must then change nothing and fill in settled as before.
type Hook func(ctx context.Context, game stage.Summary, settled *stored.Settled) error

// OnResult adds a hook after the others. Call it before any room runs.
func (l *Lobby) OnResult(hook Hook) { l.hooks = append(l.hooks, hook) }

// ownHooks lists the consequences that every server has.
func (l *Lobby) ownHooks() []Hook {
	return []Hook{
		func(ctx context.Context, game stage.Summary, settled *stored.Settled) error {
			changes, err := l.players.Record(ctx, game)
			settled.WhiteChange, settled.BlackChange = changes.GetWhiteChange(), changes.GetBlackChange()
			return err
		},
		func(ctx context.Context, game stage.Summary, _ *stored.Settled) error {
			return l.releaseCodes(ctx, game)
		},
		func(ctx context.Context, game stage.Summary, _ *stored.Settled) error { return l.Withdraw(ctx, game) },
	}
}

// Settle runs the hooks on a finished game, and stops at the first that fails.
func (l *Lobby) Settle(ctx context.Context, game stage.Summary) (*stored.Settled, error) {
	settled := &stored.Settled{}
	for _, hook := range l.hooks {
		if err := hook(ctx, game, settled); err != nil {
			return nil, err
		}
	}
	return settled, nil
}
