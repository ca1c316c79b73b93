package room

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/support/strain"
)

// ponder uses all the time that it is given.
func ponder(mind reducer.Mind) error {
	for !mind.TimeUp() {
		time.Sleep(100 * time.Microsecond)
	}
	return nil
}

func TestThinkingGrowsShorterBeforeABotIsLate(t *testing.T) {
	const thinking = 50 * time.Millisecond
	for bots, want := range map[int]time.Duration{1: thinking, 500: answerWithin} {
		synctest.Test(t, func(t *testing.T) {
			pool, start := &botPool{metrics: metrics.New(), places: make(chan struct{}, 2), thinking: thinking}, time.Now()
			var asking sync.WaitGroup
			for range bots {
				asking.Go(func() { _ = pool.urgent(t.Context(), ponder) })
			}
			asking.Wait()
			if took := time.Since(start); took < want*9/10 || took > want*11/10 {
				t.Errorf("%d bots took %v, want about %v", bots, took, want)
			}
		})
	}
}

func TestAnAnalysisGivesWayToAGameAndStartsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const thinking = 50 * time.Millisecond
		pool := &botPool{metrics: metrics.New(), places: make(chan struct{}, 1), spareTurn: make(chan struct{}, 1), thinking: thinking}
		var attempts []time.Duration
		var analysing sync.WaitGroup
		analysing.Go(func() {
			_ = pool.spare(t.Context(), func(mind reducer.Mind) error {
				start := time.Now()
				err := ponder(mind)
				attempts = append(attempts, time.Since(start).Round(time.Millisecond))
				return err
			})
		})
		time.Sleep(spareRest + 10*time.Millisecond)
		asked := time.Now()
		_ = pool.urgent(t.Context(), ponder)
		if took := time.Since(asked).Round(time.Millisecond); took != thinking {
			t.Errorf("the game's bot took %v", took)
		}
		if analysing.Wait(); !slices.Equal(attempts, []time.Duration{10 * time.Millisecond, thinking}) {
			t.Errorf("the analysis ran for %v", attempts)
		}
	})
}

func TestUnderStrainBotsThinkLessAndAnAnalysisWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const lasts = 10 * time.Second
		gauge, start := &strain.Gauge{}, time.Now()
		go gauge.Watch(t.Context(), func() strain.Reading {
			if time.Since(start) < lasts {
				return strain.Reading{CPU: 1, Keys: 20_000}
			}
			return strain.Reading{}
		}, func(bool, strain.Reading) {})
		time.Sleep(lasts / 2)
		pool, asked := newBotPool(50*time.Millisecond, gauge, metrics.New()), time.Now()
		_ = pool.urgent(t.Context(), ponder)
		if took := time.Since(asked); took != strainedThinking {
			t.Errorf("a bot thought for %v", took)
		}
		if _ = pool.spare(t.Context(), ponder); time.Since(start) < lasts {
			t.Errorf("an analysis was done after %v", time.Since(start))
		}
	})
}
