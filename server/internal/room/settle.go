package room

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	settlePatience = 5 * time.Second
	settleRetry    = 2 * time.Second
)

// settle hands a result to the hub's Settler until the log records that it was taken.
// It gives up when the room reloads, as the log may have lost that result: each load settles its own.
func (r *room) settle(t *table.Table) {
	if r.settling == t || !t.Unsettled() {
		return
	}
	r.settling = t
	summary := t.Summary()
	r.hub.spawn(func() {
		for r.runs(t) {
			err := r.trySettle(t, summary)
			if err == nil || !r.runs(t) {
				return
			}
			r.log().Warn("a result is not yet settled", zap.Error(err))
			if !wait.For(r.hub.ctx, settleRetry) {
				return
			}
		}
	})
}

func (r *room) runs(t *table.Table) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.table == t && !r.paused && !r.closed
}

func (r *room) trySettle(t *table.Table, summary stage.Summary) error {
	ctx, cancel := context.WithTimeout(r.hub.ctx, settlePatience)
	defer cancel()
	settled, err := r.hub.settler.Settle(ctx, summary)
	if err != nil {
		return err
	}
	return r.run(func(current Reducer, now time.Time) ([]*stored.Event, error) {
		if current != t {
			return nil, nil
		}
		return t.Settle(settled, now), nil
	})
}
