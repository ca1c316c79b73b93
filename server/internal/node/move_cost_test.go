package node_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// trip is what each call to the store, and each packet, takes. Time on the fake clock then counts those that wait for one another.
const trip = time.Millisecond

type distantStore struct{ store.Store }

func (s distantStore) Get(ctx context.Context, key string) ([]byte, error) {
	time.Sleep(trip)
	return s.Store.Get(ctx, key)
}

func (s distantStore) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	time.Sleep(trip)
	return s.Store.Swap(ctx, key, old, next, keep)
}

func (s distantStore) Holder(ctx context.Context, room string) (store.Lease, error) {
	time.Sleep(trip)
	return s.Store.Holder(ctx, room)
}

func (s distantStore) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	time.Sleep(trip)
	return s.Store.Claim(ctx, room, held, next)
}

func (s distantStore) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	time.Sleep(trip)
	return s.Store.Rank(ctx, index, member, score, limit)
}

type distantBus struct{ store.Bus }

func (b distantBus) Publish(ctx context.Context, to store.Node, packet []byte) error {
	time.Sleep(trip)
	return b.Bus.Publish(ctx, to, packet)
}

func TestChangingNodesTakesFewTrips(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := distantStore{&storetest.Memory{}}, distantBus{&storetest.Bus{}}
		start := func() *server { return servertest.StartInCluster(t, shared, bus, node.Limits{}) }
		a, b, c := start(), start(), start()
		white, black := a.TV(), b.TV()
		create := timedPawns()
		create.Mode = online
		white.Create(create)
		wait(100 * trip)
		black.Join(white.Table().GetCode())
		wait(time.Second + 100*trip)
		within := func(what string, most int, do func()) {
			t.Helper()
			began := time.Now()
			if do(); int(time.Since(began)/trip) > most {
				t.Errorf("%s took %d trips, want at most %d", what, time.Since(began)/trip, most)
			}
			wait(50 * trip)
		}

		white.Drop()
		within("a greeting through a third node", 16, func() { white.ResumeOn(c) })
		a.Node.Rooms.Retire()
		go a.Node.Rooms.Drain(t.Context(), []store.Node{b.Node.ID()})
		within("a relayed key that meets a move", 13, func() { white.Press(right) }) // 11 if every packet that can be shared is
		equal(t, "rooms that have moved", roomsOn(b), 1)
		for _, s := range []*server{a, b, c} {
			s.Stop()
		}
	})
}
