package gateway

import (
	"net/http"
	"slices"
	"time"

	"go.uber.org/zap"
	"golang.org/x/time/rate"

	"github.com/rollroom/rollroom/server/internal/support/limit"
)

// Anyone can cause a hint, so each kind is logged for at most hintBurst subjects
// at once and then one a minute, and for one subject once in hintEvery.
const (
	hintBurst    = 20
	hintEvery    = 10 * time.Minute
	maxHintBytes = 200
)

var forwardedHeaders = []string{"X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host", "X-Real-Ip", "Forwarded"}

// hint is a warning about the set-up that names its remedy.
type hint struct {
	log           *zap.Logger
	field, remedy string
	all           *rate.Limiter
	each          *limit.Keyed
}

// hints are the mistakes in a set-up that a request can reveal.
type hints struct{ refusedOrigin, untrustedProxy, silentProxy *hint }

func newHints(log *zap.Logger) hints {
	about := func(field, remedy string) *hint {
		return &hint{log, field, remedy, rate.NewLimiter(rate.Every(time.Minute), hintBurst), limit.Per(1, hintEvery)}
	}
	return hints{
		refusedOrigin: about("origin",
			"a page was refused for its origin; if it is this server's own page behind a proxy, set --public-url to its address, and if it is another page of yours, add --allow-origin"),
		untrustedProxy: about("proxy",
			"forwarded headers from an untrusted peer are ignored, so all its clients share one address's limits; if it is your proxy, add --trusted-proxy"),
		silentProxy: about("proxy",
			"a peer named by --trusted-proxy sent no X-Forwarded-For, so all its clients share one address's limits; have the proxy set that header"),
	}
}

func (h *hint) give(subject string, details ...zap.Field) {
	if subject = clip(subject); h.all.Tokens() >= 1 && h.each.Allow(subject) && h.all.Allow() {
		h.log.Warn(h.remedy, append(details, zap.String(h.field, subject))...)
	}
}

func clip(text string) string { return text[:min(len(text), maxHintBytes)] }

// NoticeProxy warns of a request from a proxy that is not trusted, or that does not name its client.
func (g *Gateway) NoticeProxy(r *http.Request) {
	if !slices.ContainsFunc(forwardedHeaders, func(name string) bool { return r.Header.Get(name) != "" }) {
		return
	}
	if peer := parseAddress(r.RemoteAddr); !g.options.trusts(peer) {
		g.hints.untrustedProxy.give(peer.String())
	} else if r.Header.Get("X-Forwarded-For") == "" {
		g.hints.silentProxy.give(peer.String())
	}
}
