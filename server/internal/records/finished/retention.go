package finished

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// keepKey holds how long the store's games are being kept, as time.Duration writes it.
const keepKey = "games/keep"

// SafeKeep returns the Keep to run with, and notes it in the store. It differs from the options'
// only if that is shorter than the time for which games have been kept so far, and is not confirmed.
func (o Options) SafeKeep(ctx context.Context, s store.Store) (keep time.Duration, _ error) {
	wanted := o.Wanted()
	err := store.Update(ctx, s, keepKey, 0, func(noted []byte) ([]byte, error) {
		keep = wanted
		if wanted != ForEver && wanted != o.ConfirmedKeep {
			former, err := formerKeep(ctx, s, noted, wanted)
			if err != nil {
				return nil, err
			} else if former == ForEver || former > wanted {
				keep = former
			}
		}
		return []byte(keep.String()), nil
	})
	return keep, err
}

// Wanted returns Keep with its default filled in: a positive time, or ForEver.
func (o Options) Wanted() time.Duration { return max(cmp.Or(o.Keep, DefaultKeep), ForEver) }

var errUsed = errors.New("the store has a game")

// formerKeep returns wanted for a store that it can take nothing from.
func formerKeep(ctx context.Context, s store.Store, noted []byte, wanted time.Duration) (time.Duration, error) {
	if noted != nil {
		former, err := time.ParseDuration(string(noted))
		if err != nil {
			return ForEver, nil //nolint:nilerr // It is the one guess that deletes nothing.
		}
		return former, nil
	}
	if wanted >= DefaultKeep {
		return wanted, nil
	}
	// Release 1 kept its games for the default time, and made no note.
	switch err := s.Dump(ctx, func(item store.Item) error {
		if item.Kind == store.RoomKind {
			return errUsed
		}
		return nil
	}); {
	case errors.Is(err, errUsed):
		return DefaultKeep, nil
	case err != nil:
		return 0, fmt.Errorf("look for earlier games: %w", err)
	default:
		return wanted, nil
	}
}
