package redisstore

import (
	"context"
	"errors"
	"math"
	"net/url"
	"regexp"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
)

const scanBatch = 1000

var itemKey = regexp.MustCompile(`^` + keyPrefix + `(room|value|index):\{(.*)\}$`)

// Dump implements store.Store. Each item is whole, but they are read one after another.
func (s *Store) Dump(ctx context.Context, visit func(store.Item) error) error {
	var visiting sync.Mutex
	var seen sync.Map
	scan := func(ctx context.Context, primary *redis.Client) error {
		keys := primary.Scan(ctx, 0, keyPrefix+"*", scanBatch).Iterator()
		for key := range keys.Vals(ctx) {
			if _, again := seen.LoadOrStore(key, nil); again {
				continue
			}
			item, err := s.item(ctx, key)
			if errors.Is(err, store.ErrNotFound) {
				seen.Delete(key) // it may be between two primaries, and the second scan must try it again
			} else if err == nil {
				visiting.Lock()
				err = visit(item)
				visiting.Unlock()
			}
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
		}
		return keys.Err()
	}
	if err := s.eachPrimary(ctx, scan); err != nil || !s.sharded() {
		return err
	}
	return s.eachPrimary(ctx, scan) // resharding may have moved a key to where the first scan had been
}

func (s *Store) item(ctx context.Context, key string) (item store.Item, err error) {
	parts := itemKey.FindStringSubmatch(key)
	if parts == nil {
		return item, store.ErrNotFound
	}
	item.Kind = store.Kind(parts[1])
	if item.Name, err = url.QueryUnescape(parts[2]); err != nil {
		return item, err
	}
	left, err := s.client.PTTL(ctx, key).Result()
	if err != nil {
		return item, err
	}
	if left >= 0 {
		item.Expires = time.Now().Add(left)
	}
	switch item.Kind {
	case store.RoomKind:
		item.Log, err = s.Read(ctx, item.Name)
	case store.ValueKind:
		item.Value, err = s.Get(ctx, item.Name)
	case store.IndexKind:
		item.Members, err = s.Top(ctx, item.Name, 0, math.MaxInt)
	}
	return item, err
}
