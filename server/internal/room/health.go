package room

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"
)

const (
	pingInterval = 500 * time.Millisecond
	pingPatience = time.Second
	pingsMissed  = 2 // in a row, before the store counts as down
)

var errStoreDown = errors.New("the store is out of reach")

// Healthy reports whether the store answers.
func (h *Hub) Healthy() bool { return !h.down.Load() }

// watchStore pauses every room while the store is down, so that clocks stop
// even where nobody is trying to move.
func (h *Hub) watchStore() {
	missed := 0
	for sleep(h.ctx, pingInterval) {
		ctx, cancel := context.WithTimeout(h.ctx, pingPatience)
		err := h.store.Ping(ctx)
		cancel()
		if err == nil {
			if missed = 0; h.down.Swap(false) {
				h.log.Info("the store is back; games resume")
			}
			continue
		}
		if missed++; missed == pingsMissed {
			h.log.Error("the store is out of reach; games are paused", zap.Error(err))
			h.down.Store(true)
			h.each(func(r *room) {
				if r.table != nil {
					r.pause(errStoreDown)
				}
			})
		}
	}
}
