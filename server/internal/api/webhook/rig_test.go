package webhook

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/testing/hooktest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const (
	testType = "thing.happened"
	hookURL  = "http://user:hush1@backend.test/hush2?key=hush3"
)

// alone is a cluster of one node.
type alone store.Node

func (a alone) Self() store.Node     { return store.Node(a) }
func (a alone) Living() []store.Node { return []store.Node{a.Self()} }

func (a alone) Alive(_ context.Context, node store.Node) (bool, error) { return node == a.Self(), nil }

// rig is a publisher on a fake clock.
type rig struct {
	*testing.T
	*Publisher
	backend *hooktest.Backend
	store   *storetest.Fuse
	inbox   *moderation.Inbox
	counts  metrics.Webhook
	logs    *observer.ObservedLogs
	node    alone
}

func run(t *testing.T, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, backend: hooktest.New(t), store: &storetest.Fuse{Store: &storetest.Memory{}}}
		r.start()
		defer r.kill()
		test(r)
	})
}

func (r *rig) start() {
	receiver, err := NewReceiver(hookURL, hooktest.Secret, r.backend)
	r.must(err)
	r.node++
	core, logs := observer.New(zap.DebugLevel)
	config := Config{Receiver: receiver, Store: r.store, Metrics: metrics.New(), Log: zap.New(core)}
	config.Jobs = coordinator.New(coordinator.Config{Store: r.store, Members: r.node, Log: config.Log})
	r.Publisher, r.inbox, r.counts, r.logs = New(config), moderation.NewInbox(r.store), config.Metrics.Webhook, logs
	r.FollowReports(r.inbox)
	r.jobs.Start()
	synctest.Wait()
}

func (r *rig) kill() {
	r.jobs.Close()
	r.Close()
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) publish(subjects ...any) {
	r.Helper()
	for _, subject := range subjects {
		r.must(r.Publish(r.Context(), Event{Type: testType, Subject: fmt.Sprint(subject), Data: map[string]any{"id": subject}}))
		synctest.Wait()
	}
}

func (r *rig) expect(taken, waiting int) {
	r.Helper()
	backlog, err := r.Backlog(r.Context())
	r.must(err)
	if got := len(r.backend.Taken(testType)); got != taken || backlog != waiting {
		r.Fatalf("%d were taken and %d wait, want %d and %d", got, backlog, taken, waiting)
	}
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
