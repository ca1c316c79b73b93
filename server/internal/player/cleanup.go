package player

import (
	"context"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// CleanUp removes what one feature keeps of a player outside their profile, such as
// their place in other players' lists. The profile, which is gone from the store, is
// given as it last stood. A clean-up may run again, on any node, until all have
// succeeded in one pass.
type CleanUp func(ctx context.Context, player string, profile *stored.Profile) error

// OnForget adds a clean-up for every player who is deleted, or carried into an
// account. Call it before the node starts its jobs.
func (b *Book) OnForget(cleanUp CleanUp) { b.cleanUps = append(b.cleanUps, cleanUp) }

// CleanUpAfter runs the clean-ups in order, and stops at the first that fails.
func (b *Book) CleanUpAfter(ctx context.Context, player string, profile *stored.Profile) error {
	for _, cleanUp := range b.cleanUps {
		if err := cleanUp(ctx, player, profile); err != nil {
			return err
		}
	}
	return nil
}
