// Package webhook tells the operator's backend what happens, by signed HTTP posts.
//
// An event is stored in an outbox before its cause counts as dealt with, and leaves
// it only once the receiver has taken it. So it arrives at least once, whichever
// node dies, and nothing but this package ever waits for the receiver.
package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

var deliveryJob = coordinator.Job{Kind: "webhook"}

// Event is something that has happened. Its type, subject and time identify it.
type Event struct {
	// Type is like "game.finished".
	Type string `json:"type"`
	// Subject is the id of what it happened to.
	Subject string    `json:"-"`
	At      time.Time `json:"timestamp"`
	Data    any       `json:"data"`
}

// id has no dot, as dots separate the parts that are signed.
func (e Event) id() string {
	return strings.ReplaceAll(fmt.Sprintf("%s_%s_%d", e.Type, e.Subject, e.At.UnixMilli()), ".", "_")
}

// Config is what a publisher needs of its node.
type Config struct {
	Receiver *Receiver
	Store    store.Store
	Jobs     *coordinator.Coordinator
	Metrics  *metrics.Set
	Log      *zap.Logger
}

// Publisher is safe for concurrent use. A nil one has no backlog, and can be closed.
type Publisher struct {
	outbox  outbox
	jobs    *coordinator.Coordinator
	courier *courier
}

// New returns a publisher that must be closed. Call it before the coordinator starts.
func New(config Config) *Publisher {
	p := &Publisher{outbox: outbox{store: config.Store, limit: maxBacklog}, jobs: config.Jobs}
	p.courier = newCourier(&p.outbox, config)
	config.Jobs.Stand(deliveryJob, p.courier.step)
	config.Metrics.BeforeScrape(func(ctx context.Context) {
		if waiting, err := p.Backlog(ctx); err == nil {
			config.Metrics.Webhook.Backlog.Set(float64(waiting))
		}
	})
	config.Log.Info("sending webhooks", zap.String("host", config.Receiver.url.Host))
	if config.Receiver.weakSecret {
		config.Log.Warn("the webhook's secret is short enough to guess; give it 32 random bytes")
	}
	return p
}

// Publish stores an event for delivery, and waits only for the store. Call it from
// something that is repeated until it succeeds, such as a result hook or a job.
// A repeat changes nothing while the event waits, and for an hour after.
func (p *Publisher) Publish(ctx context.Context, event Event) error {
	event.At = event.At.UTC()
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	defer p.jobs.Wake(deliveryJob) // a write that failed may yet have happened
	return p.outbox.add(ctx, event.id(), body)
}

// Backlog returns how many events of the whole cluster are not yet delivered.
func (p *Publisher) Backlog(ctx context.Context) (int, error) {
	if p == nil {
		return 0, nil
	}
	return p.outbox.store.Size(ctx, dueIndex)
}

// Close cuts off the posts in progress. Their events stay in the outbox.
func (p *Publisher) Close() {
	if p != nil {
		p.courier.close()
	}
}
