package server

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

const consoleKey = "the-console's-key"

// askAdmin sends a request to the admin listener. headers are names and values in turn.
func askAdmin(t *testing.T, s running, method, path string, headers ...string) (int, http.Header, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(bounded(t), method, "http://"+s.listeners.admin.Addr().String()+path, nil)
	must(t, err)
	request.Close = true
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, response.Header, string(body)
}

func TestTheAdminListenerServesTheStatusToAKey(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		config.AdminListen, config.APIKeys = "127.0.0.1:0", []string{consoleKey}
		s := start(t, config)
		s.match(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP")
		if status, header, _ := askAdmin(t, s, http.MethodGet, "/api/v1/status"); status != http.StatusUnauthorized || header.Get("Rollroom-Api-Keys") != "" {
			t.Errorf("without the key: got %d and %v", status, header)
		}
		_, _, body := askAdmin(t, s, http.MethodGet, "/api/v1/status", "Authorization", "Bearer "+consoleKey)
		for _, want := range []string{`"url":"` + s.URL() + `"`, `"total":{"sockets":2,"playersOnline":2,"games":1,`, `"state":"ready"`, `"webhooks":{"state":"off"`} {
			if !strings.Contains(body, want) {
				t.Errorf("%s is not in %s", want, body)
			}
		}
	})
}

func TestTheConsoleIsToldThatThereIsNoKey(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0"})
	if status, header, _ := askAdmin(t, s, http.MethodGet, "/api/v1/status"); status != http.StatusUnauthorized || header.Get("Rollroom-Api-Keys") != "none" {
		t.Errorf("got %d and %v", status, header)
	}
	if _, page := get(t, s.address, "/"); strings.Contains(page, "console") {
		t.Error("the players' listener serves the console")
	}
}

func TestTheAdminListenerRefusesOtherWebPages(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0", APIKeys: []string{consoleKey}, Origins: []string{"*"}})
	const site, dest, other = "Sec-Fetch-Site", "Sec-Fetch-Dest", "http://other.test"
	for name, c := range map[string]struct {
		method, path string
		headers      []string
		want         int
	}{
		"a link to the console":   {http.MethodGet, "/", []string{site, "cross-site", dest, "document"}, http.StatusOK},
		"the console's own write": {http.MethodDelete, "/api/v1/maintenance", []string{site, "same-origin"}, http.StatusNoContent},
		"a frame":                 {http.MethodGet, "/", []string{site, "same-site", dest, "iframe"}, http.StatusForbidden},
		"a profile as an image":   {http.MethodGet, "/debug/pprof/heap", []string{site, "cross-site", dest, "image"}, http.StatusForbidden},
		"a form":                  {http.MethodPost, "/api/v1/players/x/unban", []string{site, "same-site", dest, "document"}, http.StatusForbidden},
		// Over plain HTTP a browser sends Sec-Fetch headers only to loopback.
		"a write, by its origin": {http.MethodDelete, "/api/v1/maintenance", []string{"Origin", other}, http.StatusForbidden},
		"a preflight":            {http.MethodOptions, "/api/v1/status", []string{"Origin", other, "Access-Control-Request-Method", "GET"}, http.StatusForbidden},
		"an unreadable answer":   {http.MethodGet, "/api/v1/live", []string{"Origin", other}, http.StatusOK},
	} {
		status, header, _ := askAdmin(t, s, c.method, c.path, append(c.headers, "Authorization", "Bearer "+consoleKey)...)
		if status != c.want || header.Get("Access-Control-Allow-Origin") != "" || !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
			t.Errorf("%s: got %d and %v, want %d, no CORS and no framing", name, status, header, c.want)
		}
	}
}

func TestOnLoopbackTheAdminListenerAnswersToNoOtherName(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0"})
	for host, want := range map[string]int{
		"localhost:9091": http.StatusOK, "LOCALHOST": http.StatusOK, "127.0.0.1": http.StatusOK, "[::1]:9091": http.StatusOK,
		"other.test:9091": http.StatusForbidden, "localhost.other.test": http.StatusForbidden, "127.0.0.1.other.test": http.StatusForbidden,
	} {
		for _, path := range []string{"/rooms", "/metrics", "/debug/pprof/"} {
			if status, _, _ := askAdmin(t, s, http.MethodGet, path, "Host", host); status != want {
				t.Errorf("%s%s: got %d, want %d", host, path, status, want)
			}
		}
	}
}
