package redisstore

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestWritesShareTripsOnlyWhileTheirOwnPrimaryIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow, quick := &redis.Client{}, &redis.Client{}
		trips := make(chan int, 1000)
		l := lanes{busy: map[*redis.Client]lane{}, send: func(_ context.Context, primary *redis.Client, writes []*write) {
			if primary == slow {
				trips <- len(writes)
				time.Sleep(time.Second)
			}
		}}
		began := time.Now()
		var callers sync.WaitGroup
		for range tripsAtOnce + writesPerTrip + 10 {
			callers.Go(func() { _ = l.carry(t.Context(), slow, &write{}) })
		}
		synctest.Wait()
		must(t, l.carry(t.Context(), quick, &write{}))
		if waited := time.Since(began); waited != 0 {
			t.Errorf("a write to another primary waited %v", waited)
		}
		hasty, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := l.carry(hasty, slow, &write{}); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != time.Millisecond {
			t.Errorf("a write that could not wait returned %v after %v", err, time.Since(began))
		}
		callers.Wait()
		synctest.Wait()
		var sizes []int
		for len(trips) > 0 {
			sizes = append(sizes, <-trips)
		}
		if slices.Sort(sizes); !slices.Equal(sizes, []int{1, 1, 10, writesPerTrip}) || time.Since(began) != 2*time.Second || len(l.busy) > 0 {
			t.Errorf("trips of %v took %v, and left %v", sizes, time.Since(began), l.busy)
		}
	})
}

// together appends to each room in one trip a primary, and returns the outcomes.
func together(t *testing.T, s *Store, rooms []string, lease func(i int) store.Lease) []error {
	t.Helper()
	full := map[*redis.Client]lane{}
	for _, room := range rooms {
		primary, err := s.primaryOf(t.Context(), roomKey(room))
		must(t, err)
		full[primary] = lane{trips: tripsAtOnce}
	}
	s.lanes.busy = full
	outcomes := make([]error, len(rooms))
	var callers sync.WaitGroup
	for i, room := range rooms {
		callers.Go(func() { outcomes[i] = s.Append(t.Context(), room, lease(i), 1, storetest.Entries(room), time.Hour) })
	}
	var primaries []*redis.Client
	storetest.Eventually(t, "all wait", func() bool {
		s.lanes.mu.Lock()
		defer s.lanes.mu.Unlock()
		waiting := 0
		primaries = nil
		for primary, lane := range s.lanes.busy {
			primaries, waiting = append(primaries, primary), waiting+len(lane.waiting)
		}
		return waiting == len(rooms)
	})
	for _, primary := range primaries {
		s.lanes.shuttle(primary, s.lanes.next(primary))
	}
	callers.Wait()
	return outcomes
}

func TestAppendsInOneTripEachGetTheirOwnAnswer(t *testing.T) {
	for name, start := range map[string]func(*testing.T) (url string, upset func()){
		"scripts forgotten": func(t *testing.T) (string, func()) {
			server := storetest.StartRedis(t, storetest.Guard{})
			return server.URL, func() { server.Do("script", "flush") }
		},
		"a replica": func(t *testing.T) (string, func()) {
			primary := storetest.StartRedis(t, storetest.Guard{})
			storetest.Replica(t, storetest.Guard{}, primary)
			return primary.URL + "?wait_replicas=1", func() {}
		},
		"a slot on the move": func(t *testing.T) (string, func()) {
			cluster := storetest.StartCluster(t, storetest.Guard{}, 0)
			return cluster.URL, func() { cluster.BeginMove(roomKey("0")).Carry() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, upset := start(t)
			s, rooms := open(t, url), make([]string, 20)
			for i := range rooms {
				rooms[i] = strconv.Itoa(i)
				must(t, s.Create(t.Context(), rooms[i], 1, storetest.Entries("a"), time.Hour))
			}
			upset()
			for i, err := range together(t, s, rooms, func(i int) store.Lease { return store.Lease(1 + i%2) }) {
				if i%2 == 0 {
					must(t, err)
					storetest.WantLog(t, s, rooms[i], "a", rooms[i])
				} else if storetest.WantLog(t, s, rooms[i], "a"); !errors.Is(err, store.ErrFenced) {
					t.Errorf("an append under another lease: %v", err)
				}
			}
		})
	}
}

func TestNoAppendOfATripCountsWithoutItsReplica(t *testing.T) {
	t.Parallel()
	primary := storetest.StartRedis(t, storetest.Guard{})
	createSpread(t, open(t, primary.URL))
	for _, err := range together(t, open(t, primary.URL+"?wait_replicas=1"), spread, func(int) store.Lease { return 1 }) {
		if !errors.Is(err, errFewReplicas) {
			t.Errorf("an append with no replica: %v", err)
		}
	}
}

func TestBusyRoomsLoseNothingWhileTheirSlotsMove(t *testing.T) {
	t.Parallel()
	cluster := storetest.StartCluster(t, storetest.Guard{}, 0)
	s := open(t, cluster.URL)
	moving, stop := context.WithCancel(t.Context())
	var players sync.WaitGroup
	defer players.Wait()
	defer stop()
	const rooms = 12
	for i := range rooms {
		room := strconv.Itoa(i)
		must(t, s.Create(t.Context(), room, 1, nil, time.Hour))
		players.Go(func() {
			for position := 0; moving.Err() == nil; { // each append proves that the log has all the earlier ones
				switch err := s.Append(t.Context(), room, 1, position, storetest.Entries(room), time.Hour); {
				case err == nil:
					position++
				case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrConflict):
					t.Errorf("room %s at %d: %v", room, position, err)
					return
				}
			}
		})
	}
	var moves []storetest.Move
	for i := range rooms {
		moves = append(moves, cluster.BeginMove(roomKey(strconv.Itoa(i))))
		moves[i].Carry()
	}
	for _, move := range moves {
		move.Finish()
	}
}
