package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/hooktest"
)

func TestAResultReachesTheWebhookAfterARestart(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		arrivals := make(chan hooktest.Post, 64)
		backend := hooktest.New(t)
		answer := func(status int) {
			backend.AnswerBy(func(p hooktest.Post) int {
				arrivals <- p
				return status
			})
		}
		awaitResult := func() hooktest.Post {
			for ctx := bounded(t); ; {
				select {
				case p := <-arrivals:
					if p.Type == "game.finished" {
						return p
					}
				case <-ctx.Done():
					t.Fatal("no result arrived")
				}
			}
		}
		answer(hooktest.Hang)
		endpoint := httptest.NewServer(backend)
		t.Cleanup(endpoint.Close)
		core, logs := observer.New(zap.InfoLevel)
		config.Webhook, config.Log, config.AdminListen = Webhook{URL: endpoint.URL + "/hush", Secret: hooktest.Secret}, zap.New(core), "127.0.0.1:0"

		s := start(t, config)
		white, _ := s.match(t, "4k3/8/8/8/8/8/8/4K2R w - - 0 1 RRR")
		game := white.View().GetTable().GetGame()
		must(t, s.node.Abort(bounded(t), game))
		await(t, white, func(v *pb.View) bool { return v.GetTable().GetPhase() == pb.Phase_PHASE_OVER })
		first := awaitResult()
		if _, page := get(t, s.listeners.admin.Addr().String(), "/metrics"); !strings.Contains(page, "\nrollroom_webhook_backlog 2\n") {
			t.Errorf("the metrics show no backlog of 2:\n%s", page)
		}
		s.stop()

		answer(http.StatusOK)
		start(t, config)
		if again := awaitResult(); again.ID != first.ID || again.Data["id"] != game || again.Data["result"] != "*" {
			t.Errorf("%v followed %v", again, first)
		}
		if logs.FilterMessage("game finished").FilterField(zap.String("game", game)).Len() == 0 {
			t.Error("the result was not logged")
		}
		if all := fmt.Sprint(logs.All()); strings.Contains(all, "hush") || strings.Contains(all, hooktest.Secret) {
			t.Errorf("logged %s", all)
		}
	})
}
