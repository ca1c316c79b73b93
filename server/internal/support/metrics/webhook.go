package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Webhook measures the deliveries to the operator's backend.
type Webhook struct {
	Backlog prometheus.Gauge
	// Delivered and Failed count attempts.
	Delivered, Failed prometheus.Counter
	// Expired and Overflowed count the events that were given up.
	Expired, Overflowed prometheus.Counter
}

func newWebhook(add promauto.Factory) Webhook {
	attempts := add.NewCounterVec(prometheus.CounterOpts{Name: "webhook_attempts_total", Help: "Posts to the webhook, by outcome."}, []string{"outcome"})
	dropped := add.NewCounterVec(prometheus.CounterOpts{Name: "webhook_dropped_total", Help: "Events that were given up, by cause."}, []string{"cause"})
	return Webhook{
		Backlog:   add.NewGauge(prometheus.GaugeOpts{Name: "webhook_backlog", Help: "Events of the whole cluster that wait for the webhook."}),
		Delivered: attempts.WithLabelValues("delivered"), Failed: attempts.WithLabelValues("failed"),
		Expired: dropped.WithLabelValues("expired"), Overflowed: dropped.WithLabelValues("overflow"),
	}
}
