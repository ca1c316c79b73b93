package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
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
		must(t, store.DropLog(t.Context(), r.storage.store, game)) // as the mover would in two minutes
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

func TestGamesThatHaveMovedAreListedExportedAndDrawnAsBefore(t *testing.T) {
	db := pgtest.New(t)
	db.SetDown(true)
	r := start(t, Config{DataDir: t.TempDir(), ArchiveURL: db.URL, APIKeys: []string{testKey}})
	backend, stranger, ctx := r.keyHolder(t), r.stranger(t), bounded(t)
	white, black := r.dial(t, false), r.dial(t, false)
	var games []string // newest first
	for _, listed := range []bool{true, false} {
		game, _ := startCapture(t, white, black, listed)
		must(t, white.Play(ctx, "a1a8"))
		games = slices.Insert(games, 0, game)
		r.awaitBacklog(t, len(games))
	}
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Side: pb.Side_SIDE_WHITE, Listed: true, Variant: "orthodox"}))
	games = slices.Insert(games, 0, white.View().GetTable().GetGame())
	must(t, black.Join(ctx, white.View().GetTable().GetCode()))
	for i, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
		mover := []*client.Client{white, black}[i%2]
		await(t, mover, func(v *pb.View) bool {
			return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE && v.GetTable().GetMover() == pb.Side(1+i%2)
		})
		must(t, mover.Play(ctx, move))
	}
	r.awaitBacklog(t, len(games))
	files := func() (all []string) {
		for _, name := range []string{"", "/board.png", "/game.gif"} {
			status, body := get(t, r.address, "/games/"+games[0]+name)
			if all = append(all, body); status != http.StatusOK {
				t.Fatalf("%q answers %d: %s", name, status, body)
			}
		}
		return all
	}
	before := files()

	db.SetDown(false)
	r.awaitBacklog(t, 0)
	for _, game := range games {
		must(t, store.DropLog(ctx, r.storage.store, game))
	}
	if !slices.Equal(files(), before) {
		t.Error("the fairy game's record or pictures have changed")
	}
	player := "GET /games?player=" + stranger.read("GET /games/"+games[0]).White.ID
	for what, lists := range map[string][2][]string{
		"all":               {backend.walk("GET /games?"), games},
		"a player's":        {backend.walk(player), games},
		"their public ones": {stranger.walk(player), {games[0], games[2]}},
	} {
		if !slices.Equal(lists[0], lists[1]) {
			t.Errorf("%s: got %q, want %q", what, lists[0], lists[1])
		}
	}
	stranger.expect(http.StatusNotFound, "GET /games/"+games[1])
	if export := backend.expect(http.StatusOK, "GET /games/export").body; strings.Count(export, "\n") != len(games) || !strings.Contains(export, "d8h4") {
		t.Errorf("the export is %s", export)
	}
}
