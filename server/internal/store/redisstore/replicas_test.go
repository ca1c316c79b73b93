package redisstore

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestAWriteWaitsForItsReplica(t *testing.T) {
	t.Parallel()
	ctx, primary := t.Context(), storetest.StartRedis(t, storetest.Guard{})
	replica := storetest.Replica(t, storetest.Guard{}, primary)
	url := primary.URL + "?wait_replicas=1"
	for _, room := range []string{"appended", "claimed"} {
		must(t, open(t, url).Create(ctx, room, 1, storetest.Entries("a"), time.Hour))
	}
	writes := map[string]func(*Store) error{
		"create": func(s *Store) error { return s.Create(ctx, "created", 1, storetest.Entries("a"), time.Hour) },
		"append": func(s *Store) error { return s.Append(ctx, "appended", 1, 1, storetest.Entries("b"), time.Hour) },
		"claim":  func(s *Store) error { _, err := s.Claim(ctx, "claimed", 1, 2); return err },
		"swap":   func(s *Store) error { return s.Swap(ctx, "key", nil, []byte("a"), time.Hour) },
		"rank":   func(s *Store) error { return s.Rank(ctx, "index", "a", 1, 1) },
		// Sent again, this one changes nothing at all on the primary.
		"delete": func(s *Store) error { return s.Swap(ctx, "gone", []byte("a"), nil, 0) },
	}
	must(t, open(t, url).Swap(ctx, "gone", nil, []byte("a"), time.Hour))

	// The replica stays connected and falls behind. Each attempt has a new
	// connection, which WAIT would not tie to the attempt before.
	replica.Do("client", "pause", time.Minute.Milliseconds(), "write")
	for _, attempt := range []string{"first", "retried"} {
		var all sync.WaitGroup
		for name, write := range writes {
			s := open(t, url)
			all.Go(func() {
				if err := write(s); err == nil || !strings.Contains(err.Error(), "only 0 of 1 replicas") {
					t.Errorf("the %s %s with the replica behind: %v", attempt, name, err)
				}
			})
		}
		all.Wait()
	}

	replica.Do("client", "unpause")
	s := open(t, url)
	for _, write := range writes {
		must(t, write(s))
	}
	primary.Kill()
	survivor := open(t, replica.URL)
	storetest.WantLog(t, survivor, "created", "a")
	storetest.WantLog(t, survivor, "appended", "a", "b")
	if lease, err := survivor.Holder(ctx, "claimed"); lease != 2 {
		t.Errorf("the replica has lease %d (%v), want 2", lease, err)
	}
}

func TestContractWhileWaitingForAReplica(t *testing.T) {
	t.Parallel()
	primary := storetest.StartRedis(t, storetest.Guard{})
	storetest.Replica(t, storetest.Guard{}, primary)
	runContract(t, primary.URL+"?wait_replicas=1")
}

func TestEveryPrimaryOfAClusterIsAskedForItsReplicas(t *testing.T) {
	t.Parallel()
	s := open(t, storetest.RedisCluster(t, storetest.Guard{})+"?wait_replicas=1")
	var all sync.WaitGroup
	for _, room := range []string{"a", "b", "c"} { // one on each
		all.Go(func() {
			if err := s.Create(t.Context(), room, store.Lease(1), nil, time.Hour); err == nil || !strings.Contains(err.Error(), "only 0 of 1 replicas") {
				t.Errorf("room %s: %v", room, err)
			}
		})
	}
	all.Wait()
}
