package player

import (
	"context"

	"github.com/rollroom/rollroom/server/internal/store"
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

// Take deletes a profile and its place on the leaderboard, once keep has succeeded
// with the profile as it last stood. keep may run more than once, or not at all.
func (b *Book) Take(ctx context.Context, player string, keep func(*stored.Profile) error) error {
	var taken *stored.Profile
	err := store.Update(ctx, b.store, profileKey(player), 0, func(old []byte) (_ []byte, err error) {
		if old == nil {
			return nil, nil
		}
		if taken, err = decodeProfile(old); err != nil {
			return nil, err
		}
		return nil, keep(taken)
	})
	if err != nil {
		return err
	}
	if taken != nil {
		b.notify(ctx, player, taken)
	}
	defer b.leaders.drop()
	return b.store.Unrank(ctx, leaderIndex, player)
}

// Vacate takes a player whose profile has gone out of their devices' records. A device with no other player is deleted.
func (d *Devices) Vacate(ctx context.Context, player string, left *stored.Profile) error {
	if left.GetAccount() { // which no record lists
		return nil
	}
	for _, device := range left.DevicesOf(player) {
		if err := d.unlist(ctx, device, []string{player}); err != nil {
			return err
		}
	}
	return nil
}
