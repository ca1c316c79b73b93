// Package metrics defines the Prometheus metrics of a server.
package metrics

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/gobwas/ws"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// latencies run from 0.1 ms to 3 s.
var latencies = []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, 1, 3}

// standardCloses are the close codes of WebSocket itself that the gateway counts.
var standardCloses = []ws.StatusCode{ws.StatusAbnormalClosure, ws.StatusMessageTooBig, ws.StatusInternalServerError}

// Set is one server's metrics, in a registry of their own. New gives each its help text.
type Set struct {
	Sockets, Rooms, BotQueue      prometheus.Gauge
	KeySeconds, CommitSeconds     prometheus.Histogram
	Keys                          prometheus.Counter
	Pauses, Takeovers, LineBreaks prometheus.Counter
	Strained, ArchiveBacklog      prometheus.Gauge
	Webhook                       Webhook

	closes, refusals, moves *prometheus.CounterVec
	registry                *prometheus.Registry
	measures                []func(context.Context)
}

// New returns metrics that are all at zero.
func New() *Set {
	registry := prometheus.NewRegistry()
	add := promauto.With(prometheus.WrapRegistererWithPrefix("rollroom_", registry))
	s := &Set{
		Sockets:  add.NewGauge(prometheus.GaugeOpts{Name: "sockets", Help: "Open WebSockets."}),
		Rooms:    add.NewGauge(prometheus.GaugeOpts{Name: "rooms", Help: "Rooms in memory."}),
		BotQueue: add.NewGauge(prometheus.GaugeOpts{Name: "bot_queue", Help: "Bots waiting for their turn to think."}),
		Strained: add.NewGauge(prometheus.GaugeOpts{Name: "strained", Help: "1 while the node refuses new games to keep those in play quick."}),
		KeySeconds: add.NewHistogram(prometheus.HistogramOpts{
			Name: "key_seconds", Help: "From reading an input to having its answer ready.", Buckets: latencies,
		}),
		CommitSeconds: add.NewHistogram(prometheus.HistogramOpts{
			Name: "commit_seconds", Help: "Storing one step of a game, with any retries.", Buckets: latencies,
		}),
		Keys:       add.NewCounter(prometheus.CounterOpts{Name: "keys_total", Help: "Keys, touches and plays; a key's down and up are two."}),
		Pauses:     add.NewCounter(prometheus.CounterOpts{Name: "room_pauses_total", Help: "Rooms paused by a fault."}),
		Takeovers:  add.NewCounter(prometheus.CounterOpts{Name: "takeovers_total", Help: "Rooms claimed from a node that had died or stopped."}),
		LineBreaks: add.NewCounter(prometheus.CounterOpts{Name: "line_breaks_total", Help: "Connections to other nodes that broke."}),
		closes: add.NewCounterVec(prometheus.CounterOpts{
			Name: "socket_closes_total", Help: "Sockets ended or turned away, by close code; 1006 is a client that went.",
		}, []string{"code"}),
		refusals: add.NewCounterVec(prometheus.CounterOpts{Name: "refusals_total", Help: "Inputs refused, by reason."}, []string{"reason"}),
		moves:    add.NewCounterVec(prometheus.CounterOpts{Name: "room_moves_total", Help: "Running rooms handed to another node, by cause."}, []string{"cause"}),
		ArchiveBacklog: add.NewGauge(prometheus.GaugeOpts{
			Name: "archive_backlog", Help: "Finished games of the whole cluster that wait to be committed to PostgreSQL.",
		}),
		Webhook:  newWebhook(add),
		registry: registry,
	}
	s.startSeries()
	return s
}

// OrNew returns s, or for nil a set that nobody reads. It makes metrics optional for a part of a server.
func OrNew(s *Set) *Set {
	if s == nil {
		return New()
	}
	return s
}

// startSeries starts each labelled series at 0. One that appeared with its first
// event would show Prometheus no increase, and the first burst would raise no alert.
func (s *Set) startSeries() {
	for reason := range pb.Reason_name {
		s.Refusals(pb.Reason(reason))
	}
	for code := range pb.CloseCode_name {
		if code != 0 {
			s.Closes(ws.StatusCode(code))
		}
	}
	for _, code := range standardCloses {
		s.Closes(code)
	}
	s.Moves(ToPlayers)
	s.Moves(OffStoppingNode)
}

// MoveCause is why a room has moved.
type MoveCause string

// The causes.
const (
	ToPlayers       MoveCause = "players"
	OffStoppingNode MoveCause = "stopping"
)

// Moves returns the count of rooms that have left this node for a cause.
func (s *Set) Moves(cause MoveCause) prometheus.Counter {
	return s.moves.WithLabelValues(string(cause))
}

// Refusals returns the count of inputs refused for a reason.
func (s *Set) Refusals(reason pb.Reason) prometheus.Counter {
	return s.refusals.WithLabelValues(strings.ToLower(strings.TrimPrefix(reason.String(), "REASON_")))
}

// Closes returns the count of sockets that ended with a code.
func (s *Set) Closes(code ws.StatusCode) prometheus.Counter {
	return s.closes.WithLabelValues(strconv.Itoa(int(code)))
}

// Handler serves the set, with the server's readiness and the metrics of Go and of the whole process.
func (s *Set) Handler(ready func() bool) http.Handler {
	others := prometheus.NewRegistry()
	others.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "rollroom_ready", Help: "1 while /readyz succeeds."}, func() float64 {
			if ready() {
				return 1
			}
			return 0
		}),
	)
	return s.measuring(promhttp.HandlerFor(prometheus.Gatherers{s.registry, others}, promhttp.HandlerOpts{}))
}
