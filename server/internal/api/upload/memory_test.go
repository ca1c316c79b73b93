//go:build !race

package upload

import (
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/testing/bulky"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// The counts include garbage. Of a file at the limits, most is: its entries are decoded one at a time.
func TestTheWorstUploadsAllocateLittle(t *testing.T) {
	h := New(Options{Imports: imports.New(&storetest.Memory{}, nil, nil), Client: func(*http.Request) (string, string) { return "", "" }})
	for _, upload := range bulky.Uploads() {
		if strings.HasPrefix(upload.Name, "many") { // their garbage grows with their games, so only the benchmark can tell
			continue
		}
		request, answer, serve := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(upload.Body())), httptest.NewRecorder(), h.ServeFile
		if upload.Form {
			request.Header.Set("Content-Type", bulky.FormType)
			serve = h.ServeForm
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		serve(answer, request)
		runtime.ReadMemStats(&after)
		limit := uint64(32)
		if strings.HasPrefix(upload.Name, "most") {
			limit = 55
		}
		if megabytes := (after.TotalAlloc - before.TotalAlloc) / 1e6; megabytes >= limit {
			t.Errorf("%s: allocated %d MB, want under %d", upload.Name, megabytes, limit)
		}
		if taken := answer.Code == http.StatusCreated; taken != upload.Legal {
			t.Errorf("%s: got %d %.200s", upload.Name, answer.Code, answer.Body)
		}
	}
}
