package node_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func whereIs(t *testing.T, s *server, device *tv) string {
	t.Helper()
	where, err := s.Store.Get(t.Context(), "where/"+player.DeviceID(device.Token()))
	fine(t, err)
	return string(where)
}

// slowWhereabouts is a store that takes a second to record where a device is.
type slowWhereabouts struct{ store.Store }

func (s slowWhereabouts) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	if strings.HasPrefix(key, "where/") {
		time.Sleep(time.Second)
	}
	return s.Store.Swap(ctx, key, old, next, keep)
}

func TestALateGreetingDoesNotHideADeviceFromOtherNodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &storetest.Memory{}, &storetest.Bus{}
		a, stalled := servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, slowWhereabouts{shared}, bus, node.Limits{})
		const run = 7
		device := a.Connect(&pb.Hello{Run: run})
		wait(time.Second)
		go func() {
			_, _ = stalled.Node.Host.Cluster.TakeOver(t.Context(), player.DeviceID(device.Token()), run, false)
		}()
		wait(time.Second / 2)
		comeBack(t, device)
		wait(2 * time.Second)
		comeBack(t, device)
		equal(t, "the device's node", whereIs(t, a, device), a.Node.ID().String())
	})
}

func TestAStaleSessionDoesNotTakeADeviceFromASilentNode(t *testing.T) {
	runCluster(t, func(t *testing.T, a, silent, _ *server) {
		device, was := silent.TV(), silent.Node.ID().String()
		silent.Crash() // the others take it for alive for a while yet
		err := a.Node.Host.Cluster.RestoreWhereabouts(t.Context(), player.DeviceID(device.Token()))
		equal(t, "to be tried again", err != nil, true)
		equal(t, "the device's node", whereIs(t, a, device), was)
	})
}

func TestDevicesLinkThoughTheirWhereaboutsWereLost(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		holder, other := a.TV(), b.TV()
		lose(t, a, "where/")
		linked(t, holder, other)
	})
}
