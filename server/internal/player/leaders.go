package player

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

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

func (c *leaderCache) drop() { c.Store(nil) }

func (b *Book) rank(ctx context.Context, player string, profile *stored.Profile) error {
	defer b.leaders.drop()
	return b.store.Rank(ctx, leaderIndex, player, profile.GetRating().GetValue(), leadersKept)
}

// Leaders returns the highest-rated players, best first. Nobody may change the slice.
func (b *Book) Leaders(ctx context.Context) ([]*stored.Occupant, error) {
	if list := b.leaders.Load(); list != nil && time.Since(list.readAt) < leadersFresh {
		return list.players, nil
	}
	ranked, err := b.store.Top(ctx, leaderIndex, 0, leadersShown)
	if err != nil {
		return nil, err
	}
	list := &leaderList{readAt: time.Now()}
	for _, entry := range ranked {
		profile, err := b.Get(ctx, entry.Member)
		if errors.Is(err, store.ErrNotFound) { // expired or deleted: the index mends itself
			err = b.store.Unrank(ctx, leaderIndex, entry.Member)
		} else if err == nil {
			list.players = append(list.players, Occupant(entry.Member, profile))
		}
		if err != nil {
			return nil, err
		}
	}
	b.leaders.Store(list)
	return list.players, nil
}
