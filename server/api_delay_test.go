package server

import (
	"net/http"
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestADelayedGamesEndIsKeptFromCallersWithoutAKey(t *testing.T) {
	onOneNodeAndTwo(t, func(t *testing.T, here, there running) {
		backend, stranger, ctx := there.keyHolder(t), there.stranger(t), bounded(t)
		backend.expect(422, `POST /matches {"broadcastDelaySeconds":901}`)
		match := backend.match(201, `POST /matches {"dfen":"k7/8/8/8/8/8/7P/R6K w - - 0 1 PRR","listed":true,"broadcastDelaySeconds":900}`)
		white, annika := here.namedTV(t, "Annika")
		must(t, white.Join(ctx, match.White.Code))
		must(t, there.dial(t, false).Join(ctx, match.Black.Code))
		await(t, white, inPhase(pb.Phase_PHASE_MOVE))
		must(t, white.Play(ctx, "a1a8"))
		backend.readUntil("GET /games", listsGames(1))

		stranger.expect(404, "GET /games/"+match.ID)
		if listed := stranger.walk("GET /games?player=" + annika); len(listed) > 0 {
			t.Errorf("%q is listed as finished", listed)
		}
		stranger.readUntil("GET /live", listsGames(1))
		if status, body := get(t, here.address, "/games/"+match.ID); status != http.StatusConflict || strings.Contains(body, "a1a8") {
			t.Errorf("its record gets %d: %s", status, body)
		}
	})
}
