package room

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	// answerWithin leaves a margin before a bot's next step is due, at 600 ms.
	answerWithin = 500 * time.Millisecond
	// spareRest separates analyses, so that they never hold a core for long.
	spareRest = 20 * time.Millisecond
	// strainedThinking is the most for a bot's turn while people's keys need the cores.
	strainedThinking = 5 * time.Millisecond
)

// botPool lets bots think on half the cores.
type botPool struct {
	metrics   *metrics.Set
	strain    *strain.Gauge
	places    chan struct{}
	spareTurn chan struct{} // held by the one analysis that may run
	waiting   atomic.Int64
	thinking  time.Duration
}

func newBotPool(thinking time.Duration, gauge *strain.Gauge, counts *metrics.Set) *botPool {
	return &botPool{metrics: counts, strain: gauge, places: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)), spareTurn: make(chan struct{}, 1), thinking: thinking}
}

// thought is work for the pool.
type thought func(reducer.Mind) error

// urgent waits for a place, and thinks.
func (p *botPool) urgent(ctx context.Context, work thought) error {
	due := time.Now().Add(answerWithin)
	if err := p.takePlace(ctx); err != nil {
		return err
	}
	left := time.Until(due)
	return p.think(func() time.Duration { return p.share(left) }, work)
}

// spare thinks only while no game's bot waits and the node is not strained, and starts again if one cut it short.
func (p *botPool) spare(ctx context.Context, work thought) error {
	select {
	case p.spareTurn <- struct{}{}:
		defer func() { <-p.spareTurn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for wait.For(ctx, spareRest) {
		if p.strain.Strained() {
			continue
		}
		select {
		case p.places <- struct{}{}: // a free place means that no bot is waiting
		default:
			continue
		}
		var cutShort bool
		err := p.think(func() time.Duration {
			if cutShort = cutShort || p.waiting.Load() > 0; cutShort {
				return 0
			}
			return p.thinking
		}, work)
		if err != nil || !cutShort {
			return err
		}
	}
	return ctx.Err()
}

// think works in a place that has been taken, and gives it up.
func (p *botPool) think(allowed func() time.Duration, work thought) error {
	defer func() { <-p.places }()
	var timeUp func() bool
	if p.thinking > 0 {
		start := time.Now()
		timeUp = func() bool { return time.Since(start) >= allowed() }
	}
	return work(reducer.Mind{Random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), TimeUp: timeUp})
}

func (p *botPool) takePlace(ctx context.Context) error {
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	p.metrics.BotQueue.Inc()
	defer p.metrics.BotQueue.Dec()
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
	places, most := int64(cap(p.places)), p.thinking
	if p.strain.Strained() {
		most = min(most, strainedThinking)
	}
	return min(most, left*time.Duration(places)/time.Duration(places+p.waiting.Load()))
}
