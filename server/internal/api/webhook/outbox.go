package webhook

import (
	"context"
	"errors"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	maxBacklog = 100_000
	maxAge     = 72 * time.Hour
	// doneLife is how long an event is remembered after it has left.
	doneLife = time.Hour

	// dueIndex lists the waiting events' ids, the soonest due first.
	dueIndex = "webhook/due"
)

// outbox holds the waiting events. Each is a value, which expires at maxAge, and an
// entry in dueIndex. The value is written first, so either write can be the last before a kill.
type outbox struct {
	store store.Store
	limit int
}

// entry is a waiting event's place in the order.
type entry struct {
	id  string
	due time.Time
}

func deliveryKey(id string) string { return "webhook/event/" + id }

// add keeps the body that an event was first given.
func (o *outbox) add(ctx context.Context, id string, body []byte) error {
	delivery := &stored.Delivery{}
	err := store.Update(ctx, o.store, deliveryKey(id), maxAge, func(old []byte) ([]byte, error) {
		if old != nil {
			return old, proto.Unmarshal(old, delivery)
		}
		delivery = &stored.Delivery{QueuedUnixMs: time.Now().UnixMilli(), Body: body}
		return proto.Marshal(delivery)
	})
	if err != nil || len(delivery.GetBody()) == 0 {
		return err
	}
	return o.schedule(ctx, id, time.Now())
}

// schedule lets the index pass the limit, as the store would trim it without a word.
func (o *outbox) schedule(ctx context.Context, id string, due time.Time) error {
	return o.store.Rank(ctx, dueIndex, id, -float64(due.UnixMilli()), o.limit+maxBacklog)
}

// list returns up to count entries, after skipping the offset that are due soonest.
func (o *outbox) list(ctx context.Context, offset, count int) (entries []entry, _ error) {
	ranked, err := o.store.Top(ctx, dueIndex, offset, count)
	for _, r := range ranked {
		entries = append(entries, entry{r.Member, time.UnixMilli(int64(-r.Score))})
	}
	return entries, err
}

// get returns nil for an event that has expired or cannot be read.
func (o *outbox) get(ctx context.Context, id string) (*stored.Delivery, error) {
	value, err := o.store.Get(ctx, deliveryKey(id))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if delivery := (&stored.Delivery{}); value != nil && proto.Unmarshal(value, delivery) == nil {
		return delivery, nil
	}
	return nil, nil
}

// remove leaves an empty value, by which add knows a repeat.
func (o *outbox) remove(ctx context.Context, id string) error {
	err := store.Update(ctx, o.store, deliveryKey(id), doneLife, func([]byte) ([]byte, error) { return []byte{}, nil })
	if err != nil {
		return err
	}
	return o.store.Unrank(ctx, dueIndex, id)
}
