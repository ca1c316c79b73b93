package player

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	leaderIndex  = "ratings"
	leadersKept  = 1000
	leadersShown = 21
	leadersFresh = 5 * time.Second
)

type leaderCache struct{ atomic.Pointer[leaderList] }

type leaderList struct {
	players []*stored.Occupant
	readAt  time.Time
}

// drop leaves a new, stale list, so that a read which is under way can tell.
func (c *leaderCache) drop() { c.Store(&leaderList{}) }

// RefreshLeaders has the next call of Leaders on this node read the store.
func (b *Book) RefreshLeaders() { b.leaders.drop() }

func (b *Book) rank(ctx context.Context, player string, profile *stored.Profile) error {
	defer b.leaders.drop()
	if rating.Provisional(profile.GetRating()) {
		return b.store.Unrank(ctx, leaderIndex, player)
	}
	return b.store.Rank(ctx, leaderIndex, player, profile.GetRating().GetValue(), leadersKept)
}

// Leaders returns the players with the highest established ratings, best first, less
// any who are banned. Nobody may change the slice.
func (b *Book) Leaders(ctx context.Context) ([]*stored.Occupant, error) {
	cached := b.leaders.Load()
	if cached != nil && time.Since(cached.readAt) < leadersFresh {
		return cached.players, nil
	}
	list := &leaderList{readAt: time.Now()}
	ranked, err := b.store.Top(ctx, leaderIndex, 0, leadersKept)
	if err != nil {
		return nil, err
	}
	for _, entry := range ranked {
		profile, err := b.Get(ctx, entry.Member)
		switch {
		case errors.Is(err, store.ErrNotFound), err == nil && rating.Provisional(profile.GetRating()):
			err = b.store.Unrank(ctx, leaderIndex, entry.Member) // gone, or ranked by release 1: the index mends itself
		case err == nil && !profile.BannedAt(list.readAt):
			list.players = append(list.players, Occupant(entry.Member, profile))
		}
		if err != nil {
			return nil, err
		}
		if len(list.players) == leadersShown {
			break
		}
	}
	b.leaders.CompareAndSwap(cached, list) // unless it was dropped meanwhile
	return list.players, nil
}
