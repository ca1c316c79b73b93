package download

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/strain"
)

func TestAStrainedNodeDrawsNoPictures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gauge := &strain.Gauge{}
		go gauge.Watch(t.Context(), func() strain.Reading { return strain.Reading{CPU: 1, Keys: 20_000} }, func(bool, strain.Reading) {})
		time.Sleep(2 * time.Second)
		answer, records := httptest.NewRecorder(), Handler{Client: func(*http.Request) (string, string) { return "", "" }}
		NewPictures(records, nil, gauge).Still().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
		if answer.Code != http.StatusServiceUnavailable || answer.Header().Get("Retry-After") != "10" {
			t.Errorf("got %d %v", answer.Code, answer.Header())
		}
	})
}
