package lobby

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// StartHook is one consequence of both seats having been filled, at that time. No log
// records it, so it runs again at each load of the game, until that is settled. It
// succeeds before any result hook runs, and play does not wait for it. Lessons have none.
type StartHook func(ctx context.Context, game stage.Summary, at time.Time) error

// OnStart adds a hook after the others. Call it before any room runs.
func (l *Lobby) OnStart(hook StartHook) { l.startHooks = append(l.startHooks, hook) }

// HeedsStarts reports whether Started has anything to do.
func (l *Lobby) HeedsStarts() bool { return len(l.startHooks) > 0 }

// Started runs the start hooks, and stops at the first that fails.
func (l *Lobby) Started(ctx context.Context, game stage.Summary, at time.Time) error {
	for _, hook := range l.startHooks {
		if err := hook(ctx, game, at); err != nil {
			return err
		}
	}
	return nil
}
