package rest

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

// knock sends a request for the document, and returns the status and Retry-After.
func knock(api *API, address, key string) (status int, retryAfter string) {
	r, w := httptest.NewRequest(http.MethodGet, Root+"/openapi.json", nil), httptest.NewRecorder()
	if r.RemoteAddr = address; key != "" {
		r.Header.Set("Authorization", "Bearer "+key)
	}
	api.ServeHTTP(w, r)
	return w.Code, w.Header().Get("Retry-After")
}

func byRemoteAddr(r *http.Request) (address, baseURL string) { return r.RemoteAddr, "" }

func TestAddressesKeysAndWrongKeysEachHaveTheirRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := Limits{RequestsPerMinute: 1, KeyedRequestsPerMinute: 2, WrongKeysPerMinute: 3}
		api := New(Options{Keys: []string{"one", "two"}, Limits: limits, Client: byRemoteAddr})
		for i, step := range []struct {
			after        time.Duration
			address, key string
			status       int
			retryAfter   string
		}{
			{0, "a", "", 200, ""}, {0, "a", "", 429, "60"}, {0, "b", "", 200, ""},
			// A key has one allowance, wherever it comes from.
			{0, "a", "one", 200, ""}, {0, "b", "one", 200, ""}, {0, "c", "one", 429, "30"}, {0, "c", "two", 200, ""},
			// An address that guesses learns nothing more, and uses up nothing of the key's.
			{0, "d", "x", 401, ""}, {0, "d", "y", 401, ""}, {0, "d", "z", 401, ""},
			{0, "d", "w", 429, "20"}, {0, "d", "two", 429, "20"}, {0, "c", "two", 200, ""},
			{20 * time.Second, "d", "w", 401, ""}, {10 * time.Second, "c", "one", 200, ""}, {30 * time.Second, "a", "", 200, ""},
		} {
			time.Sleep(step.after)
			if status, retryAfter := knock(api, step.address, step.key); status != step.status || retryAfter != step.retryAfter {
				t.Errorf("step %d, %+v: got %d %q", i, step, status, retryAfter)
			}
		}
	})
}

func TestWithoutLimitsNothingIsCounted(t *testing.T) {
	api := New(Options{Keys: []string{"one"}, Client: byRemoteAddr})
	for range 100 {
		for key, want := range map[string]int{"": 200, "one": 200, "wrong": 401} {
			if status, _ := knock(api, "a", key); status != want {
				t.Fatalf("%q: got %d", key, status)
			}
		}
	}
}
