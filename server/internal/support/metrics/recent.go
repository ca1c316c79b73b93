package metrics

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
)

// A window reaches back over 10 to 15 seconds.
const (
	markEvery = 5 * time.Second
	marksKept = 3
)

// Latencies counts observations in each bucket of a latency histogram, and then above the last.
type Latencies []uint64

// Plus returns the observations of both.
func (l Latencies) Plus(other Latencies) Latencies {
	sum := make(Latencies, max(len(l), len(other)))
	copy(sum, l)
	for i, count := range other {
		sum[i] += count
	}
	return sum
}

// Count returns the number of observations.
func (l Latencies) Count() (total uint64) {
	for _, count := range l {
		total += count
	}
	return total
}

// Quantile estimates the time that a share of the observations were within, as if
// those in a bucket were spread evenly. It is 0 for none, and at most the last bound.
func (l Latencies) Quantile(share float64) time.Duration {
	rank, lower := share*float64(l.Count()), 0.0
	if rank == 0 {
		return 0
	}
	for i, upper := range latencies[:min(len(l), len(latencies))] {
		count := float64(l[i])
		if rank <= count {
			return seconds(lower + (upper-lower)*rank/count)
		}
		rank, lower = rank-count, upper
	}
	return seconds(lower)
}

func seconds(s float64) time.Duration {
	return time.Duration(s * float64(time.Second)).Round(time.Microsecond)
}

// Window tells the recent part of a latency histogram. It compares the histogram
// with earlier readings, so it adds nothing to the cost of an observation.
type Window struct {
	histogram prometheus.Histogram

	mu    sync.Mutex
	marks []Latencies // the oldest first
	timer *time.Timer // nil once stopped
}

// NewWindow returns a window that must be stopped.
func NewWindow(histogram prometheus.Histogram) *Window {
	w := &Window{histogram: histogram, marks: []Latencies{bucketsOf(histogram)}}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(markEvery, w.mark)
	return w
}

func (w *Window) mark() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.marks = append(w.marks[max(0, len(w.marks)+1-marksKept):], bucketsOf(w.histogram))
		w.timer.Reset(markEvery)
	}
}

// Read returns the observations of the last 10 to 15 seconds.
func (w *Window) Read() Latencies {
	w.mu.Lock()
	defer w.mu.Unlock()
	recent := bucketsOf(w.histogram)
	for i, earlier := range w.marks[0] {
		recent[i] -= earlier
	}
	return recent
}

// Stop ends the readings.
func (w *Window) Stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
}

func bucketsOf(histogram prometheus.Histogram) (counts Latencies) {
	all, below := read(histogram).GetHistogram(), uint64(0)
	for _, bucket := range all.GetBucket() {
		counts, below = append(counts, bucket.GetCumulativeCount()-below), bucket.GetCumulativeCount()
	}
	return append(counts, all.GetSampleCount()-below)
}

// Value returns what a gauge shows.
func Value(gauge prometheus.Gauge) float64 { return read(gauge).GetGauge().GetValue() }

func read(metric prometheus.Metric) *dto.Metric {
	var value dto.Metric
	_ = metric.Write(&value) // gauges and histograms never fail
	return &value
}
