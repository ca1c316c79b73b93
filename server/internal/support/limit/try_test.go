package limit

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// triedAtOnce returns how many of a hundred slow attempts were let through.
func triedAtOnce(t *testing.T, k *Keyed, fail bool) int32 {
	var ran atomic.Int32
	var attempts sync.WaitGroup
	for range 100 {
		attempts.Go(func() {
			err := k.Try(t.Context(), "school", func() bool {
				ran.Add(1)
				time.Sleep(10 * time.Millisecond)
				return fail
			})
			if err != nil && !errors.Is(err, ErrExceeded) {
				t.Error(err)
			}
		})
	}
	attempts.Wait()
	return ran.Load()
}

func TestOnlyFailuresCountHoweverManyComeAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := Per(3, time.Minute)
		for i, step := range []struct {
			after time.Duration
			fail  bool
			want  int32
		}{{0, false, 100}, {0, true, 3}, {0, false, 0}, {20 * time.Second, false, 100}, {0, true, 1}} {
			time.Sleep(step.after)
			if got := triedAtOnce(t, k, step.fail); got != step.want {
				t.Errorf("step %d: %d attempts ran, want %d", i, got, step.want)
			}
		}
	})
}

func TestAnAttemptWaitsNoLongerThanItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := Per(1, time.Minute)
		_ = k.Try(t.Context(), "school", func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			if err := k.Try(ctx, "school", func() bool { return false }); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("an attempt beside the last one allowed: %v", err)
			}
			return false
		})
	})
}
