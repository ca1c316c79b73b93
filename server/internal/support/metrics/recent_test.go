package metrics

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAWindowHoldsOnlyRecentObservations(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys := New().KeySeconds
		window := NewWindow(keys)
		defer window.Stop()
		expect := func(count uint64, median, worst time.Duration) {
			t.Helper()
			got := window.Read()
			if got.Count() != count || got.Quantile(0.5) != median || got.Quantile(1) != worst {
				t.Errorf("got %d, %v and %v, want %d, %v and %v", got.Count(), got.Quantile(0.5), got.Quantile(1), count, median, worst)
			}
		}
		expect(0, 0, 0)
		keys.Observe(60)
		expect(1, 3*time.Second, 3*time.Second)

		time.Sleep(11 * time.Second)
		for range 3 {
			keys.Observe(0.002)
		}
		expect(4, 2*time.Millisecond, 3*time.Second)
		time.Sleep(5 * time.Second)
		expect(3, 1750*time.Microsecond, 2500*time.Microsecond)
		time.Sleep(10 * time.Second)
		expect(0, 0, 0)
	})
}

func TestLatenciesOfSeveralNodesAddUp(t *testing.T) {
	sum := Latencies(nil).Plus(Latencies{98}).Plus(Latencies{0, 0, 2})
	if got := sum.Quantile(0.99); sum.Count() != 100 || got != 375*time.Microsecond {
		t.Errorf("got %d observations, with 99%% within %v", sum.Count(), got)
	}
}
