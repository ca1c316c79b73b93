// Package metrics holds the process's Prometheus metrics.
package metrics

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

var (
	registry = prometheus.NewRegistry()
	add      = promauto.With(prometheus.WrapRegistererWithPrefix("rollroom_", registry))
	// latencies run from 0.1 ms to 3 s.
	latencies = []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, 1, 3}
)

// The metrics, each described by its help text.
var (
	Sockets = add.NewGauge(prometheus.GaugeOpts{Name: "sockets", Help: "Open WebSockets."})
	Closes  = add.NewCounterVec(prometheus.CounterOpts{
		Name: "socket_closes_total", Help: "Sockets ended or turned away, by close code; 1006 is a client that went.",
	}, []string{"code"})

	KeySeconds = add.NewHistogram(prometheus.HistogramOpts{
		Name: "key_seconds", Help: "From reading an input to having its answer ready.", Buckets: latencies,
	})
	Refusals = add.NewCounterVec(prometheus.CounterOpts{Name: "refusals_total", Help: "Inputs refused, by reason."}, []string{"reason"})

	Rooms         = add.NewGauge(prometheus.GaugeOpts{Name: "rooms", Help: "Rooms in memory."})
	CommitSeconds = add.NewHistogram(prometheus.HistogramOpts{
		Name: "commit_seconds", Help: "Storing one step of a game, with any retries.", Buckets: latencies,
	})
	Pauses    = add.NewCounter(prometheus.CounterOpts{Name: "room_pauses_total", Help: "Rooms paused by a fault."})
	Takeovers = add.NewCounter(prometheus.CounterOpts{Name: "takeovers_total", Help: "Rooms claimed from a node that had died or stopped."})
	BotQueue  = add.NewGauge(prometheus.GaugeOpts{Name: "bot_queue", Help: "Bots waiting for their turn to think."})

	LineBreaks = add.NewCounter(prometheus.CounterOpts{Name: "line_breaks_total", Help: "Connections to other nodes that broke."})
)

// standardCloses are the close codes of WebSocket itself that the gateway counts.
var standardCloses = []websocket.StatusCode{websocket.StatusAbnormalClosure, websocket.StatusMessageTooBig, websocket.StatusInternalError}

// Each labelled series starts at 0. One that appeared with its first event would
// show Prometheus no increase, and the first burst would raise no alert.
func init() {
	for _, name := range pb.Reason_name {
		Refusals.WithLabelValues(strings.ToLower(strings.TrimPrefix(name, "REASON_")))
	}
	for code := range pb.CloseCode_name {
		if code != 0 {
			Closes.WithLabelValues(strconv.Itoa(int(code)))
		}
	}
	for _, code := range standardCloses {
		Closes.WithLabelValues(strconv.Itoa(int(code)))
	}
}

// Handler serves the metrics, with Go's own and a server's readiness.
func Handler(ready func() bool) http.Handler {
	own := prometheus.NewRegistry()
	own.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "rollroom_ready", Help: "1 while /readyz succeeds."}, func() float64 {
			if ready() {
				return 1
			}
			return 0
		}),
	)
	return promhttp.HandlerFor(prometheus.Gatherers{registry, own}, promhttp.HandlerOpts{})
}
