package webhook

import (
	"context"
	"maps"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	postsAtOnce = 32
	firstRetry  = time.Second
	slowestPace = 5 * time.Minute
	// storePatience is for the store's part in one attempt.
	storePatience = 5 * time.Second
	dropsAtOnce   = 256
)

// courier empties the outbox, on the node that holds its job. A post may outlast
// a step of the job, so a step only starts posts, and each wakes the job as it ends.
type courier struct {
	outbox   *outbox
	receiver *Receiver
	wake     func()
	counts   metrics.Webhook
	log      *zap.Logger
	warnings *limit.Keyed

	ctx    context.Context
	cancel context.CancelFunc
	posts  sync.WaitGroup

	mu      sync.Mutex
	posting map[string]bool // by id
}

func newCourier(outbox *outbox, config Config) *courier {
	c := &courier{
		outbox: outbox, receiver: config.Receiver, wake: func() { config.Jobs.Wake(deliveryJob) },
		counts: config.Metrics.Webhook, log: config.Log, warnings: limit.Per(1, time.Minute), posting: map[string]bool{},
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// step implements coordinator.Step.
func (c *courier) step(ctx context.Context, _ string) (again time.Duration, _ error) {
	// This is copied first: a post that ends during a read may have outdated its entry.
	c.mu.Lock()
	posting := maps.Clone(c.posting)
	c.mu.Unlock()
	if err := c.dropExcess(ctx, posting); err != nil {
		return 0, err
	}
	next, err := c.outbox.list(ctx, 0, postsAtOnce+1)
	if len(next) == 0 {
		return 0, err
	}
	for _, e := range next {
		if left := time.Until(e.due); left > 0 {
			return left, nil
		}
		if !posting[e.id] && !c.start(e.id) {
			break
		}
	}
	return postPatience, nil // the end of a post comes sooner
}

// dropExcess gives up the events that are due last: those that have failed for longest or, failing that, the newest.
func (c *courier) dropExcess(ctx context.Context, posting map[string]bool) error {
	excess, err := c.outbox.list(ctx, c.outbox.limit, dropsAtOnce)
	if err != nil {
		return err
	}
	for _, e := range excess {
		if posting[e.id] {
			continue
		}
		if err := c.drop(ctx, e.id, c.counts.Overflowed, "the backlog is full"); err != nil {
			return err
		}
	}
	if len(excess) == dropsAtOnce {
		c.wake()
	}
	return nil
}

func (c *courier) drop(ctx context.Context, id string, count prometheus.Counter, why string) error {
	if err := c.outbox.remove(ctx, id); err != nil {
		return err
	}
	count.Inc()
	c.log.Error("a webhook event was dropped", zap.String("event", id), zap.String("why", why))
	return nil
}

// start begins an attempt, and reports whether there was room for it.
func (c *courier) start(id string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.posting) >= postsAtOnce || c.ctx.Err() != nil {
		return false
	}
	c.posting[id] = true
	c.posts.Go(func() {
		if err := c.attempt(id); err != nil {
			c.log.Debug("the webhook's outbox is out of reach", zap.Error(err))
			wait.For(c.ctx, firstRetry) // the event is still due, and would be posted without pause
		}
		c.mu.Lock()
		delete(c.posting, id)
		c.mu.Unlock()
		c.wake()
	})
	return true
}

// attempt posts an event and stores the outcome. Its error is the store's.
func (c *courier) attempt(id string) error {
	ctx, cancel := context.WithTimeout(c.ctx, postPatience+storePatience)
	defer cancel()
	delivery, err := c.outbox.get(ctx, id)
	switch {
	case err != nil:
		return err
	case delivery == nil:
		return c.drop(ctx, id, c.counts.Expired, "it is too old")
	case len(delivery.GetBody()) == 0:
		return c.outbox.remove(ctx, id)
	}
	failure := c.receiver.post(ctx, id, delivery.GetBody())
	if failure == nil {
		c.counts.Delivered.Inc()
		return c.outbox.remove(ctx, id)
	}
	if err := c.ctx.Err(); err != nil {
		return err
	}
	c.counts.Failed.Inc()
	level := zap.DebugLevel
	if c.warnings.Allow("") {
		level = zap.WarnLevel
	}
	c.log.Log(level, "the webhook did not take an event, which will be sent again", zap.String("event", id), zap.Error(failure))
	waited := time.Since(time.UnixMilli(delivery.GetQueuedUnixMs()))
	return c.outbox.schedule(ctx, id, time.Now().Add(backOff(waited)))
}

// backOff returns the pause for an event that has waited so long. Each is half as long
// again as the last, less up to a tenth so that events which failed together part.
func backOff(waited time.Duration) time.Duration {
	pause := min(firstRetry+max(waited, 0)/2, slowestPace)
	return pause - rand.N(pause/10)
}

func (c *courier) close() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.posts.Wait()
	c.receiver.client.CloseIdleConnections()
}
