package rest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/rollroom/rollroom/server/internal/cluster"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

func TestTheStatusSaysWhatItDoesNotKnow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := New(Options{Client: func(*http.Request) (string, string) { return "", "http://tv.test" }}, Status{
			Survey: func(context.Context) cluster.Survey {
				return cluster.Survey{
					{Node: 2, State: cluster.Unready, Version: "v2", Load: cluster.Load{Sockets: 3, Players: 2, Games: 1, Keys: metrics.Latencies{100}}},
					{Node: 4, State: cluster.Silent},
					{Node: 7, State: cluster.Release1},
				}
			},
			Webhooks: func(context.Context) (int, error) { return 12, nil },
			Archive: func(ctx context.Context) (int, error) { // a store that hangs
				<-ctx.Done()
				return 0, ctx.Err()
			},
		})
		answer := httptest.NewRecorder()
		api.Trusted().ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, Root+"/status", nil))

		const load = `{"sockets":3,"playersOnline":2,"games":1,"keyLatency":{"keys":100,"p50Ms":0.05,"p99Ms":0.099}}`
		const want = `{"url":"http://tv.test","total":` + load + `,"nodes":[` +
			`{"id":"00000002","state":"unready","version":"v2","load":` + load + `},` +
			`{"id":"00000004","state":"silent"},{"id":"00000007","state":"release-1"}],` +
			`"webhooks":{"state":"on","waiting":12},"archive":{"state":"unknown","waiting":0}}`
		if got := strings.TrimSpace(answer.Body.String()); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}
