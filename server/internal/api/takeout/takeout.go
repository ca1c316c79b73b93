// Package takeout serves a player's data to whoever holds the link on their screen.
package takeout

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/limit"
)

const (
	// atOnce bounds the memory of files that are being made or sent. Others wait their turn.
	atOnce         = 4
	perPlayerHour  = 20
	gatherPatience = 20 * time.Second
	sendPatience   = time.Minute
)

var errTooOften = errors.New("this data has been downloaded too often; try again in a few minutes")

// Handler answers a request whose path has a {secret}. It is safe for concurrent use.
type Handler struct {
	exports *account.Exports
	log     *zap.Logger
	rate    *limit.Keyed // by player
	places  chan struct{}
}

// New returns a handler.
func New(exports *account.Exports, log *zap.Logger) *Handler {
	return &Handler{exports: exports, log: log, rate: limit.Per(perPlayerHour, time.Hour), places: make(chan struct{}, atOnce)}
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), gatherPatience)
	defer cancel()
	w.Header().Set("Cache-Control", "no-store")
	switch err := h.send(ctx, w, r.PathValue("secret")); {
	case err == nil:
	case errors.Is(err, store.ErrNotFound):
		http.Error(w, "this link has expired; on the TV, choose Download my data and keep that screen open", http.StatusNotFound)
	case errors.Is(err, errTooOften):
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	default:
		h.log.Warn("a player's data was not served", zap.Error(err))
		http.Error(w, "the data cannot be read just now; try again in a moment", http.StatusServiceUnavailable)
	}
}

// send has written nothing if it fails.
func (h *Handler) send(ctx context.Context, w http.ResponseWriter, secret string) error {
	player, err := h.exports.Owner(ctx, secret)
	if err != nil {
		return err
	}
	if !h.rate.Allow(player) {
		return errTooOften
	}
	select {
	case h.places <- struct{}{}:
		defer func() { <-h.places }()
	case <-ctx.Done():
		return ctx.Err()
	}
	export, err := h.exports.Of(ctx, player)
	if err != nil {
		return err
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(sendPatience)) // a host's own writer may have none
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="rollroom-data.json"`)
	_ = json.NewEncoder(w).Encode(export) // fails only if the client has gone
	return nil
}
