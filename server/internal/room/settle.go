package room

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
	"github.com/rollroom/rollroom/server/internal/wait"
)

const (
	settlePatience = 5 * time.Second
	settleRetry    = 2 * time.Second
)

// settle hands a result to the hub's Settler until the log records that it was taken.
func (r *room) settle(t *table.Table) {
	if r.settling || !t.Unsettled() {
		return
	}
	r.settling = true
	summary := t.Summary()
	r.hub.spawn(func() {
		for {
			err := r.trySettle(summary)
			if err == nil || !r.stillWanted() {
				return
			}
			r.log().Warn("a result is not yet settled", zap.Error(err))
			if !wait.For(r.hub.ctx, settleRetry) {
				return
			}
		}
	})
}

func (r *room) trySettle(summary table.Summary) error {
	ctx, cancel := context.WithTimeout(r.hub.ctx, settlePatience)
	defer cancel()
	settled, err := r.hub.settler.Settle(ctx, summary)
	if err != nil {
		return err
	}
	return r.run(func(t Reducer, now time.Time) ([]*stored.Event, error) {
		return t.(*table.Table).Settle(settled, now), nil
	})
}
