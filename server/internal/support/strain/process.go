package strain

import (
	"runtime"
	runtimemetrics "runtime/metrics"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"

	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

// longWait is a tenth of what a key may take in all.
const longWait = 5 * time.Millisecond

// totals are counted from the start of the process.
type totals struct {
	at            time.Time
	cpu           time.Duration
	tasks, queued uint64
	keys          float64
	present       float64 // sockets and rooms
}

// OfProcess returns a source of readings, each for the time since the last.
func OfProcess(counts *metrics.Set) func() Reading {
	waits := []runtimemetrics.Sample{{Name: "/sched/latencies:seconds"}}
	count := func() totals {
		t := totals{
			at: time.Now(), cpu: cpuTime(), keys: valueOf(counts.Keys).GetCounter().GetValue(),
			present: valueOf(counts.Sockets).GetGauge().GetValue() + valueOf(counts.Rooms).GetGauge().GetValue(),
		}
		runtimemetrics.Read(waits)
		histogram := waits[0].Value.Float64Histogram()
		for i, tasks := range histogram.Counts {
			if t.tasks += tasks; histogram.Buckets[i] >= longWait.Seconds() {
				t.queued += tasks
			}
		}
		return t
	}
	last := count()
	return func() Reading {
		before := last
		last = count()
		return last.since(before, runtime.GOMAXPROCS(0))
	}
}

func (t totals) since(before totals, cores int) Reading {
	seconds := t.at.Sub(before.at).Seconds()
	return Reading{
		CPU:      (t.cpu - before.cpu).Seconds() / seconds / float64(cores),
		Queued:   float64(t.queued-before.queued) / float64(max(t.tasks-before.tasks, 1)),
		Keys:     (t.keys - before.keys) / seconds,
		Arrivals: max(t.present-before.present, 0) / seconds,
	}
}

func valueOf(metric prometheus.Metric) *dto.Metric {
	value := &dto.Metric{}
	_ = metric.Write(value) // gauges and counters do not fail
	return value
}
