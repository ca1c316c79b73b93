package room

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/server/internal/metrics"
	"github.com/rollroom/rollroom/server/internal/table"
)

// askBot has the table's open question answered on the hub's pool. A room has
// one question at a time, so the limit on rooms also bounds the queue.
func (r *room) askBot() {
	question, open := r.table.Question()
	if !open || question.Asked == r.asked {
		return
	}
	r.asked = question.Asked
	r.hub.spawn(func() {
		if !r.hub.awaitThinking() {
			return
		}
		moves, err := think(question)
		<-r.hub.thinking

		r.mu.Lock()
		defer r.mu.Unlock()
		if err != nil {
			r.pause(fmt.Errorf("bot: %w", err))
		}
		r.updateLocked(func(t *table.Table, _ time.Time) { t.Plan(question, moves) })
	})
}

// awaitThinking takes a place in the pool, unless the hub closes first.
func (h *Hub) awaitThinking() bool {
	metrics.BotQueue.Inc()
	defer metrics.BotQueue.Dec()
	select {
	case h.thinking <- struct{}{}:
		return true
	case <-h.ctx.Done():
		return false
	}
}

func think(question table.Question) (moves []string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return question.Game.Plan(question.Level, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
}
