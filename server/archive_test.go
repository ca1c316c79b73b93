package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
)

// awaitBacklog waits for the metric of the archive's backlog.
func (r running) awaitBacklog(t *testing.T, games int) {
	t.Helper()
	for ctx := bounded(t); ; {
		scrape := httptest.NewRecorder()
		r.node.Metrics.Handler(func() bool { return true }).ServeHTTP(scrape, httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil))
		if strings.Contains(scrape.Body.String(), fmt.Sprintf("\nrollroom_archive_backlog %d\n", games)) {
			return
		}
		must(t, ctx.Err())
	}
}

func TestAServerStartsAndPlaysWhilePostgresIsDownAndThenArchives(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		db := pgtest.New(t)
		db.SetDown(true)
		core, logs := observer.New(zap.DebugLevel)
		config.ArchiveURL, config.APIKeys, config.Log = db.URL, []string{testKey}, zap.New(core)
		r := start(t, config)
		r.keyHolder(t).expect(http.StatusCreated, "POST /matches {}")
		white := r.dial(t, false)
		game, _ := startCapture(t, white, r.dial(t, false), true)
		must(t, white.Play(bounded(t), "a1a8"))
		r.awaitBacklog(t, 1)
		_, before := get(t, r.address, "/games/"+game)

		db.SetDown(false)
		r.awaitBacklog(t, 0)
		must(t, store.DropLog(t.Context(), r.store, game)) // as the mover would in two minutes
		if status, after := get(t, r.address, "/games/"+game); status != http.StatusOK || after != before {
			t.Errorf("the record was %s, and is now %d %s", before, status, after)
		}
		if listed := r.keyHolder(t).walk("GET /games?"); len(listed) != 1 || listed[0] != game {
			t.Errorf("the API lists %q", listed)
		}
		r.stop()
		for _, line := range logs.All() {
			if text := fmt.Sprint(line.Message, line.ContextMap()); strings.Contains(text, pgtest.Password) {
				t.Errorf("the password is in the log: %s", text)
			}
		}
	})
}
