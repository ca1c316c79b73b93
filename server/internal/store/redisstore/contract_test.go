package redisstore

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store/storetest"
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
	monitor := "sentinel monitor games 127.0.0.1 " + parse(t, storetest.Redis(t)).Port() + " 2"
	first, second, third := storetest.Sentinel(t, monitor), storetest.Sentinel(t, monitor), storetest.Sentinel(t, monitor)
	runContract(t, first+"?master_name=games&addr="+parse(t, second).Host+"&addr="+parse(t, third).Host)
}

func TestContractOnACluster(t *testing.T) {
	t.Parallel()
	runContract(t, startCluster(t))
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

// startCluster shares the slots among three primaries, and names only one in its URL.
func startCluster(t *testing.T) string {
	const size, slots = 3, 16384
	var nodes []*redis.Client
	var seed *url.URL
	var seedBus string
	for i := range size {
		bus := storetest.FreePort(t)
		address := storetest.Redis(t, "cluster-enabled yes", "cluster-port "+bus)
		node := open(t, address).client.(*redis.Client)
		must(t, node.Do(t.Context(), "cluster", "addslotsrange", i*slots/size, (i+1)*slots/size-1).Err())
		if i == 0 {
			seed, seedBus = parse(t, address), bus
		} else {
			must(t, node.Do(t.Context(), "cluster", "meet", seed.Hostname(), seed.Port(), seedBus).Err())
		}
		nodes = append(nodes, node)
	}
	// The nodes gossip on their own clocks, which no test can fake.
	deadline := time.Now().Add(30 * time.Second)
	for _, node := range nodes {
		for !strings.Contains(node.ClusterInfo(t.Context()).Val(), "cluster_state:ok") {
			if time.Now().After(deadline) {
				t.Fatal("the cluster did not form")
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
	return fmt.Sprintf("redis+cluster://%s", seed.Host)
}
