package room

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/metrics"
	"github.com/rollroom/rollroom/server/internal/table"
)

// answerWithin leaves a margin before a bot's next step is due, at 600 ms.
const answerWithin = 500 * time.Millisecond

// botPool lets bots think on half the cores.
type botPool struct {
	places   chan struct{}
	waiting  atomic.Int64
	thinking time.Duration
}

func newBotPool(thinking time.Duration) *botPool {
	return &botPool{places: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), thinking: thinking}
}

// answer waits for a place, and thinks.
func (p *botPool) answer(ctx context.Context, question table.Question) (moves []string, err error) {
	due := time.Now().Add(answerWithin)
	if err := p.takePlace(ctx); err != nil {
		return nil, err
	}
	defer func() {
		<-p.places
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	var timeUp func() bool
	if p.thinking > 0 {
		start := time.Now()
		timeUp = func() bool { return time.Since(start) >= p.share(due.Sub(start)) }
	}
	return question.Game.Plan(question.Level, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), timeUp)
}

func (p *botPool) takePlace(ctx context.Context) error {
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	metrics.BotQueue.Inc()
	defer metrics.BotQueue.Dec()
	select {
	case p.places <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// share returns how long a bot may think, of the time that it has left. That is
// shared with all who wait, so thinking grows shorter before any bot is late.
func (p *botPool) share(left time.Duration) time.Duration {
	places := int64(cap(p.places))
	return min(p.thinking, left*time.Duration(places)/time.Duration(places+p.waiting.Load()))
}

// askBot has the table's open question answered on the hub's pool. A room has
// one question at a time, so the limit on rooms also bounds the queue.
func (r *room) askBot() {
	question, open := r.table.Question()
	if !open || question.Asked == r.asked {
		return
	}
	r.asked = question.Asked
	r.hub.spawn(func() {
		moves, err := r.hub.bots.answer(r.hub.ctx, question)
		r.mu.Lock()
		defer r.mu.Unlock()
		if err != nil && r.hub.ctx.Err() == nil {
			r.pause(fmt.Errorf("bot: %w", err))
		}
		r.updateLocked(func(t *table.Table, _ time.Time) { t.Plan(question, moves) })
	})
}
