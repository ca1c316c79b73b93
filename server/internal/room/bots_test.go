package room

import (
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/table"
)

// ponderer is a game whose bot uses all the time that it is given.
type ponderer struct{ rules.Game }

func (ponderer) Plan(_ string, _ *rand.Rand, timeUp func() bool) ([]string, error) {
	for !timeUp() {
		time.Sleep(100 * time.Microsecond)
	}
	return nil, nil
}

func TestThinkingGrowsShorterBeforeABotIsLate(t *testing.T) {
	const thinking = 50 * time.Millisecond
	for bots, want := range map[int]time.Duration{1: thinking, 500: answerWithin} {
		synctest.Test(t, func(t *testing.T) {
			pool, start := &botPool{places: make(chan struct{}, 2), thinking: thinking}, time.Now()
			var asking sync.WaitGroup
			for range bots {
				asking.Go(func() { _, _ = pool.answer(t.Context(), table.Question{Game: ponderer{}}) })
			}
			asking.Wait()
			if took := time.Since(start); took < want*9/10 || took > want*11/10 {
				t.Errorf("%d bots took %v, want about %v", bots, took, want)
			}
		})
	}
}
