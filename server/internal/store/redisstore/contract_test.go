package redisstore

import (
	"context"
	"net/url"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url, zap.NewNop())
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func parse(t *testing.T, rawURL string) *url.URL {
	t.Helper()
	u, err := url.Parse(rawURL)
	must(t, err)
	return u
}

func TestContractOnOneServer(t *testing.T) {
	t.Parallel()
	runContract(t, storetest.Redis(t))
}

func TestContractThroughSentinel(t *testing.T) {
	t.Parallel()
	runContract(t, storetest.Sentinels(t, storetest.Guard{}, storetest.StartRedis(t, storetest.Guard{})))
}

func TestContractOnACluster(t *testing.T) {
	t.Parallel()
	runContract(t, storetest.RedisCluster(t, storetest.Guard{}))
}

func runContract(t *testing.T, url string) {
	storetest.Contract(t, func(t *testing.T, check storetest.Check) {
		s := open(t, url)
		must(t, s.eachPrimary(t.Context(), func(ctx context.Context, primary *redis.Client) error {
			return primary.FlushAll(ctx).Err()
		}))
		check(t, storetest.Subject{Store: s, Age: func(d time.Duration) { age(t, s, d) }})
	})
}

// age takes d off the life of every key. Redis deletes those with none left.
func age(t *testing.T, s *Store, d time.Duration) {
	must(t, s.eachPrimary(t.Context(), func(ctx context.Context, primary *redis.Client) error {
		keys, err := primary.Keys(ctx, "*").Result()
		for _, key := range keys {
			if left := primary.PTTL(ctx, key).Val(); left > 0 && err == nil {
				err = primary.PExpire(ctx, key, left-d).Err()
			}
		}
		return err
	}))
}
