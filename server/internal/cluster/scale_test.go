package cluster_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// meter counts one node's calls of the kinds that it makes unasked.
type meter struct {
	store.Store
	store.Bus
	calls atomic.Int64
}

func (m *meter) Get(ctx context.Context, key string) ([]byte, error) {
	m.calls.Add(1)
	return m.Store.Get(ctx, key)
}

func (m *meter) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	m.calls.Add(1)
	return m.Store.Swap(ctx, key, old, next, keep)
}

func (m *meter) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	m.calls.Add(1)
	return m.Store.Rank(ctx, index, member, score, limit)
}

func (m *meter) Top(ctx context.Context, index string, offset, count int) ([]store.Ranked, error) {
	m.calls.Add(1)
	return m.Store.Top(ctx, index, offset, count)
}

func (m *meter) Publish(ctx context.Context, to store.Node, packet []byte) error {
	m.calls.Add(1)
	return m.Bus.Publish(ctx, to, packet)
}

// metered is a node with its meter.
type metered struct {
	*servertest.Server
	*meter
}

// withNodes gives a test the nodes in the order of their numbers.
func withNodes(t *testing.T, count int, test func(*testing.T, []metered)) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus, nodes := &storetest.Memory{}, &storetest.Bus{}, make([]metered, count)
		for i := range nodes {
			m := &meter{Store: shared, Bus: bus}
			nodes[i] = metered{servertest.StartInCluster(t, m, m, node.Limits{}), m}
			servertest.Wait(37 * time.Millisecond) // out of step
		}
		slices.SortFunc(nodes, func(a, b metered) int { return int(a.Node.ID()) - int(b.Node.ID()) })
		servertest.Wait(3 * time.Second)
		test(t, nodes)
	})
}

// callsASecond returns the most that any of the nodes makes, while each second begins with do.
func callsASecond(nodes []metered, do func()) (most float64) {
	const seconds = 10
	for _, n := range nodes {
		n.calls.Store(0)
	}
	for range seconds {
		do()
		servertest.Wait(time.Second)
	}
	for _, n := range nodes {
		most = max(most, float64(n.calls.Load())/seconds)
	}
	return most
}

func TestAnIdleNodesCallsDoNotGrowWithTheCluster(t *testing.T) {
	for _, count := range []int{2, 8, 16} {
		withNodes(t, count, func(t *testing.T, nodes []metered) {
			for _, n := range nodes {
				n.Node.Survey(t.Context()) // which opens a line to every other
			}
			servertest.Wait(15 * time.Second)
			if calls := callsASecond(nodes, func() {}); calls > 12 {
				t.Errorf("one of %d nodes makes %v calls a second", count, calls)
			}
			for _, n := range nodes {
				if survey := n.Node.Survey(t.Context()); n.Logs.Len() > 0 || len(survey) != count || survey[0].Version == "" {
					t.Fatalf("after its lines were hung up, a node finds %v and has logged %v", survey, n.Logs.All())
				}
			}
		})
	}
}

func TestOneNodeGathersForScreensAndTheRestCanDoWithoutIt(t *testing.T) {
	for _, count := range []int{4, 16} {
		withNodes(t, count, func(t *testing.T, nodes []metered) {
			white, black := nodes[1].TV(), nodes[1].TV()
			white.Create(&pb.Create{Mode: pb.Mode_MODE_ONLINE, Listed: true})
			black.Join(white.Table().GetCode())
			servertest.Wait(15 * time.Second) // the lines of the nodes' start are hung up
			look := func() {
				for _, n := range nodes[1:] {
					cluster := n.Node.Host.Cluster
					if total, live := cluster.Total(t.Context()), cluster.Live(t.Context()); total.Players != 2 || total.Games != 1 || len(live) != 1 {
						t.Fatalf("one of %d nodes counts %+v, and lists %v", count, total, live)
					}
				}
			}
			if calls := callsASecond(nodes[1:], look); calls > 20 {
				t.Errorf("one of %d nodes makes %v calls a second", count, calls)
			}
			nodes[0].Server.Bus.SetDown(true)
			servertest.Wait(time.Second)
			look()
		})
	}
}

func TestAQuietViewerKeepsItsLine(t *testing.T) {
	withNodes(t, 2, func(t *testing.T, nodes []metered) {
		white, black := nodes[0].TV(), nodes[1].TV()
		white.Create(&pb.Create{Mode: pb.Mode_MODE_ONLINE})
		black.Join(white.Table().GetCode())
		servertest.Wait(time.Minute)
		if !white.Connected() || !black.Connected() {
			t.Fatal("a player was cut off")
		}
	})
}
