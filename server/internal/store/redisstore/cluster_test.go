package redisstore

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// spread names a room on each primary of a new Cluster.
var spread = []string{"a", "b", "c"}

func createSpread(t *testing.T, s *Store) {
	t.Helper()
	for _, room := range spread {
		must(t, s.Create(t.Context(), room, 1, storetest.Entries("first"), time.Hour))
	}
}

func wantSpread(t *testing.T, s *Store) {
	t.Helper()
	var names []string
	must(t, s.Dump(t.Context(), func(item store.Item) error {
		names = append(names, item.Name)
		return nil
	}))
	if slices.Sort(names); !slices.Equal(names, spread) {
		t.Fatalf("the dump has %q, want %q", names, spread)
	}
}

func TestADumpFailsWhileAShardHasNoPrimary(t *testing.T) {
	t.Parallel()
	cluster := storetest.StartCluster(t, storetest.Guard{}, 0, "cluster-node-timeout 2000", "cluster-require-full-coverage no")
	s := open(t, cluster.URL)
	createSpread(t, s)
	cluster.Primaries[1].Kill()
	for _, survivor := range []*storetest.RedisServer{cluster.Primaries[0], cluster.Primaries[2]} {
		storetest.Eventually(t, "the death is known", func() bool {
			return strings.Contains(survivor.Client.ClusterNodes(t.Context()).Val(), "master,fail ")
		})
	}
	if s.Dump(t.Context(), func(store.Item) error { return nil }) == nil || s.Ping(t.Context()) == nil {
		t.Fatal("a Cluster that lacks a third of its data passed for whole")
	}
}

// A server that missed a dead primary's last news lists it with no slots, as if it had been replaced.
func TestADumpFailsWhileASlotHasNoPrimary(t *testing.T) {
	t.Parallel()
	lone := storetest.StartRedis(t, storetest.Guard{}, "cluster-enabled yes", "cluster-port "+storetest.FreePort(t),
		"cluster-announce-ip 127.0.0.1", "cluster-require-full-coverage no")
	lone.Do("cluster", "addslotsrange", 0, clusterSlots-1)
	storetest.Eventually(t, "the Cluster works", func() bool {
		return strings.Contains(lone.Client.ClusterInfo(t.Context()).Val(), "cluster_state:ok")
	})
	s := open(t, "redis+cluster://"+lone.Address)
	lone.Do("cluster", "delslots", 0)
	dumped, pinged := s.Dump(t.Context(), func(store.Item) error { return nil }), s.Ping(t.Context())
	if !errors.Is(dumped, errSlotsMissing) || !errors.Is(pinged, errSlotsMissing) {
		t.Fatalf("Dump: %v; Ping: %v; want %v", dumped, pinged, errSlotsMissing)
	}
}

func TestADumpFindsKeysThatMoveBehindIt(t *testing.T) {
	t.Parallel()
	cluster := storetest.StartCluster(t, storetest.Guard{}, 0)
	s := open(t, cluster.URL)
	const count, moved = 5 * scanBatch, 40 // each primary takes two batches
	_, err := s.client.Pipelined(t.Context(), func(pipe redis.Pipeliner) error {
		for i := range count {
			pipe.Set(t.Context(), valueKey(strconv.Itoa(i)), "x", 0)
		}
		return nil
	})
	must(t, err)
	// All move one way, as in a resharding. Primaries that trade slots in quick turns dispute them.
	movers, err := cluster.Primaries[0].Client.Keys(t.Context(), "*").Result()
	must(t, err)
	slices.Sort(movers)
	movers = movers[:moved]
	dumped := 0
	must(t, s.Dump(t.Context(), func(store.Item) error {
		if dumped++; dumped == scanBatch/10 {
			for _, key := range movers {
				cluster.BeginMove(key).Finish()
			}
		}
		return nil
	}))
	if dumped != count {
		t.Fatalf("the dump has %d items, want %d", dumped, count)
	}
}

func TestWritesThatWaitFollowAMovingSlot(t *testing.T) {
	t.Parallel()
	ctx, cluster := t.Context(), storetest.StartCluster(t, storetest.Guard{}, 1)
	s := open(t, cluster.URL+"?wait_replicas=1")
	createSpread(t, open(t, cluster.URL))
	move := cluster.BeginMove(roomKey("a"))
	must(t, s.Append(ctx, "a", 1, 1, storetest.Entries("begun"), time.Hour))
	move.Carry()
	must(t, s.Append(ctx, "a", 1, 2, storetest.Entries("carried"), time.Hour))
	wantSpread(t, s)
	move.Finish()
	must(t, s.Append(ctx, "a", 1, 3, storetest.Entries("finished"), time.Hour))
	storetest.WantLog(t, s, "a", "first", "begun", "carried", "finished")
}
