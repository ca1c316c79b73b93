package metrics

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"testing"
)

func TestEverySeriesThatAnAlertCountsStartsAtZero(t *testing.T) {
	alerts, err := os.ReadFile("../../../../deploy/monitoring/alerts.yaml")
	if err != nil {
		t.Fatal(err)
	}
	counted := regexp.MustCompile(`rollroom_\w+_total(\{.*?\})?`).FindAllString(string(alerts), -1)
	if len(counted) == 0 {
		t.Fatal("no alert names a counter")
	}
	page := httptest.NewRecorder()
	New().Handler(func() bool { return true }).ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	for _, series := range append(counted, `rollroom_refusals_total{reason="too_fast"}`, `rollroom_socket_closes_total{code="1011"}`) {
		if !regexp.MustCompile(`\n` + regexp.QuoteMeta(series) + `(\{.*\})? 0\n`).MatchString(page.Body.String()) {
			t.Errorf("%s is missing before its first event", series)
		}
	}
}
