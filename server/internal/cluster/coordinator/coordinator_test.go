package coordinator

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

var pairing = Job{Kind: "pairing", Subject: "5+3"}

// world is some nodes on one store, whose jobs note each step that they take.
type world struct {
	t     *testing.T
	store storetest.Flaky

	mu    sync.Mutex
	nodes map[store.Node]*Coordinator // the living
	steps []store.Node
	step  func() (time.Duration, error)
}

type member struct {
	*world
	self store.Node
}

func (m member) Self() store.Node { return m.self }

func (m member) Alive(_ context.Context, node store.Node) (bool, error) {
	return m.node(node) != nil, nil
}

func (m member) Living() []store.Node {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.nodes))
}

func inWorld(t *testing.T, step func() (time.Duration, error), test func(w *world)) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, nodes: map[store.Node]*Coordinator{}, step: step}
		w.store.Store = &storetest.Memory{}
		w.join(1)
		w.join(2)
		w.expect(time.Second)
		test(w)
	})
}

func (w *world) node(id store.Node) *Coordinator {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.nodes[id]
}

func (w *world) join(id store.Node) {
	forward := func(ctx context.Context, to store.Node, job Job) error { return w.node(to).Accept(ctx, job) }
	c := New(Config{Store: &w.store, Members: member{w, id}, Forward: forward, Log: zap.NewNop()})
	c.Handle(pairing.Kind, func(context.Context, string) (time.Duration, error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.steps = append(w.steps, id)
		return w.step()
	})
	w.mu.Lock()
	w.nodes[id] = c
	w.mu.Unlock()
	c.Start()
	w.t.Cleanup(c.Close)
}

func (w *world) kill(id store.Node) {
	w.node(id).Close()
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.nodes, id)
}

// expect lets time pass, and checks which nodes took a step meanwhile.
func (w *world) expect(d time.Duration, want ...store.Node) {
	w.t.Helper()
	time.Sleep(d)
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.steps, want) {
		w.t.Fatalf("steps were taken by %v, want %v", w.steps, want)
	}
	w.steps = nil
}

func everyMinute() (time.Duration, error) { return time.Minute, nil }
func once() (time.Duration, error)        { return 0, nil }

func TestAJobAtWorkStaysWithItsHolder(t *testing.T) {
	inWorld(t, everyMinute, func(w *world) {
		w.node(1).Wake(pairing)
		w.expect(0, 1)
		w.node(2).Wake(pairing)
		w.expect(0, 1)
		w.expect(2*time.Minute, 1, 1)
	})
}

func TestAJobAtRestIsFreeAndLeavesNothingStored(t *testing.T) {
	inWorld(t, once, func(w *world) {
		w.node(1).Wake(pairing)
		w.expect(time.Hour, 1)
		w.node(2).Wake(pairing)
		w.expect(time.Hour, 2)
		_, err := w.store.Get(t.Context(), leaseKey(pairing))
		if listed, _ := w.store.Top(t.Context(), index, 0, 1); len(listed) > 0 || !errors.Is(err, store.ErrNotFound) {
			t.Errorf("listed: %v; the lease: %v", listed, err)
		}
	})
}

func TestADeadNodesJobIsAdopted(t *testing.T) {
	inWorld(t, everyMinute, func(w *world) {
		w.node(1).Wake(pairing)
		w.expect(0, 1)
		w.kill(1)
		w.expect(time.Second, 2)
		w.kill(2)
		w.join(3) // as after a restart
		w.expect(time.Second, 3)
	})
}

func TestAWakeOutlastsAnOutage(t *testing.T) {
	inWorld(t, once, func(w *world) {
		w.store.SetDown(true)
		w.node(1).Wake(pairing)
		w.expect(time.Minute)
		w.store.SetDown(false)
		w.expect(time.Minute, 1)
	})
}

func TestAStepThatFailsOrPanicsIsTakenAgain(t *testing.T) {
	attempts := 0
	inWorld(t, func() (time.Duration, error) {
		switch attempts++; attempts {
		case 1:
			return 0, errors.New("no")
		case 2:
			panic("no")
		default:
			return 0, nil
		}
	}, func(w *world) {
		w.node(1).Wake(pairing)
		w.expect(time.Minute, 1, 1, 1)
	})
}
