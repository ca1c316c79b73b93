package node

import (
	"context"
	"sync"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/support/strain"
)

// watchStrain keeps the gauge, its metric and the log up to date until it is stopped.
func (n *Node) watchStrain(options Options) (stop func()) {
	if options.Readings == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() { n.Strain.Watch(ctx, options.Readings(n.Metrics), n.reportStrain) })
	return func() {
		cancel()
		watching.Wait()
	}
}

func (n *Node) reportStrain(strained bool, last strain.Reading) {
	if !strained {
		n.Metrics.Strained.Set(0)
		n.log.Info("taking new games again")
		return
	}
	n.Metrics.Strained.Set(1)
	n.log.Warn("strained, so refusing new games",
		zap.Int("cpu_percent", int(100*last.CPU)), zap.Int("queued_percent", int(100*last.Queued)), zap.Int("keys_a_second", int(last.Keys)))
}
