package node

import (
	"context"
	"sync"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/strain"
)

// vitals are how a node tells its operator, and its own parts, how it is doing.
type vitals struct {
	Metrics *metrics.Set
	Strain  *strain.Gauge
	log     *zap.Logger
}

func newVitals(log *zap.Logger, self store.Node) vitals {
	return vitals{Metrics: metrics.New(), Strain: &strain.Gauge{}, log: log.With(zap.Stringer("node", self))}
}

// watchStrain keeps the gauge, its metric and the log up to date until it is stopped.
func (v *vitals) watchStrain(options Options) (stop func()) {
	if options.Readings == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() { v.Strain.Watch(ctx, options.Readings(v.Metrics), v.reportStrain) })
	return func() {
		cancel()
		watching.Wait()
	}
}

func (v *vitals) reportStrain(strained bool, last strain.Reading) {
	if !strained {
		v.Metrics.Strained.Set(0)
		v.log.Info("taking new games again")
		return
	}
	v.Metrics.Strained.Set(1)
	v.log.Warn("strained, so refusing new games",
		zap.Int("cpu_percent", int(100*last.CPU)), zap.Int("queued_percent", int(100*last.Queued)), zap.Int("keys_a_second", int(last.Keys)))
}
