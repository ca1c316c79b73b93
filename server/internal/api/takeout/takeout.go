// Package takeout serves a player's data to whoever holds the link on their screen.
package takeout

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/limit"
)

const (
	// atOnce bounds the memory of files that are being made or sent. Others wait their turn.
	atOnce        = 4
	perPlayerHour = 20
	queuePatience = 20 * time.Second
	// sendPatience bounds a whole file, and writePatience each part of it.
	sendPatience  = 10 * time.Minute
	writePatience = time.Minute
	// partBytes are gathered before any are sent, so that most failures can still be explained.
	partBytes = 256 << 10
)

var (
	errTooOften = errors.New("this data has been downloaded too often; try again in a few minutes")
	errBusy     = errors.New("too many other files are being sent")
)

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
	ctx, cancel := context.WithTimeout(r.Context(), sendPatience)
	defer cancel()
	w.Header().Set("Cache-Control", "no-store")
	file := &attachment{response: w}
	switch err := h.send(ctx, file, r.PathValue("secret")); {
	case err == nil:
	case file.begun:
		h.log.Warn("a player's data was cut short", zap.Error(err))
		panic(http.ErrAbortHandler) // so that the browser does not take it for the whole file
	case errors.Is(err, store.ErrNotFound):
		http.Error(w, "this link has expired; on the TV, choose Download my data and keep that screen open", http.StatusNotFound)
	case errors.Is(err, errTooOften):
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	default:
		h.log.Warn("a player's data was not served", zap.Error(err))
		http.Error(w, "the data cannot be read just now; try again in a moment", http.StatusServiceUnavailable)
	}
}

func (h *Handler) send(ctx context.Context, file io.Writer, secret string) error {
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
	case <-time.After(queuePatience):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	parts := bufio.NewWriterSize(file, partBytes)
	if err := h.exports.Write(ctx, parts, player); err != nil {
		return err
	}
	return parts.Flush()
}

// attachment makes a response a file to save, once there is something to write.
type attachment struct {
	response http.ResponseWriter
	begun    bool
}

func (a *attachment) Write(part []byte) (int, error) {
	if !a.begun {
		a.begun = true
		a.response.Header().Set("Content-Type", "application/json")
		a.response.Header().Set("Content-Disposition", `attachment; filename="rollroom-data.json"`)
	}
	_ = http.NewResponseController(a.response).SetWriteDeadline(time.Now().Add(writePatience)) // a host's own writer may have none
	return a.response.Write(part)
}
