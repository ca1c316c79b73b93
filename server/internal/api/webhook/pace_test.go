package webhook

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/store/stores"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/testing/hooktest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// BenchmarkEmptyingABacklog has a receiver on loopback that answers at once.
func BenchmarkEmptyingABacklog(b *testing.B) {
	b.Run("file", func(b *testing.B) { emptyBacklog(b, b.TempDir(), "") })
	b.Run("redis", func(b *testing.B) { emptyBacklog(b, "", storetest.Redis(b)) })
}

func emptyBacklog(b *testing.B, dataDir, redisURL string) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	s, _, err := stores.Open(b.Context(), dataDir, redisURL, zap.NewNop())
	must(err)
	defer s.Close()
	var posts atomic.Int64
	var emptied sync.WaitGroup
	emptied.Add(1)
	backend := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if posts.Add(1) == int64(b.N) {
			emptied.Done()
		}
	}))
	defer backend.Close()
	receiver, err := NewReceiver(backend.URL, hooktest.Secret, nil)
	must(err)
	jobs := coordinator.New(coordinator.Config{Store: s, Members: alone(1), Log: zap.NewNop()})
	p := New(Config{Receiver: receiver, Store: s, Jobs: jobs, Metrics: metrics.New(), Log: zap.NewNop()})
	defer p.Close()
	defer jobs.Close()

	var filling errgroup.Group
	filling.SetLimit(256)
	for i := range b.N {
		filling.Go(func() error { return p.outbox.add(b.Context(), strconv.Itoa(i), make([]byte, 400)) })
	}
	must(filling.Wait())
	b.ResetTimer()
	jobs.Start()
	emptied.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "events/s")
}
