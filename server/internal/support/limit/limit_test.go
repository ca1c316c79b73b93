package limit

import (
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// allowed returns how many of ten events at once the key is allowed.
func allowed(k *Keyed, key string) (count int) {
	for range 10 {
		if k.Allow(key) {
			count++
		}
	}
	return count
}

func TestEachKeyHasABurstThatRefills(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := Per(3, time.Hour)
		for i, step := range []struct {
			wait time.Duration
			key  string
			want int
		}{
			{0, "a", 3},
			{0, "b", 3},
			{19 * time.Minute, "a", 0}, // the sweep forgives nothing
			{2 * time.Minute, "a", 1},
			{24 * time.Hour, "a", 3},
		} {
			time.Sleep(step.wait)
			if got := allowed(k, step.key); got != step.want {
				t.Errorf("step %d: %d allowed, want %d", i, got, step.want)
			}
		}
	})
}

func TestZeroIsNoLimit(t *testing.T) {
	if got := allowed(Per(0, time.Hour), "a"); got != 10 {
		t.Errorf("%d of 10 allowed", got)
	}
}

func TestKeysAreBoundedAndForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k := Per(2, time.Minute)
		for i := range maxKeys {
			k.Allow(strconv.Itoa(i))
		}
		if k.Allow("new") || !k.Allow("0") {
			t.Error("a full limiter must refuse new keys, and only those")
		}
		time.Sleep(time.Minute)
		if !k.Allow("new") || len(k.buckets) != 1 {
			t.Errorf("%d keys are kept after all have refilled", len(k.buckets))
		}
	})
}

func TestConcurrentCallersShareTheLimit(t *testing.T) {
	k := Per(25, 24*time.Hour)
	var total atomic.Int64
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { total.Add(int64(allowed(k, "a"))) })
	}
	if callers.Wait(); total.Load() != 25 {
		t.Errorf("%d allowed, want 25", total.Load())
	}
}
