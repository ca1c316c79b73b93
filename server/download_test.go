package server

import (
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/api/upload"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

const browserAccepts = "text/html,application/xhtml+xml,application/xml;q=0.9,image/webp,*/*;q=0.8"

// answered is a response without its body.
type answered struct {
	StatusCode int
	Header     http.Header
}

// exchange sends a request with one header.
func exchange(t *testing.T, method, url, body, header, value string) (answered, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(bounded(t), method, "http://"+url, strings.NewReader(body))
	must(t, err)
	request.Close = true
	request.Header.Set(header, value)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return answered{response.StatusCode, response.Header}, string(text)
}

func TestARecordIsAPageForBrowsersAndJSONForTheRest(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir(), PublicURL: "http://example.com/chess"})
	_, answer := post(t, r, "/imports", `{"source":"rollroom","format":1,"endedAt":"2026-03-01T23:30:00-02:00","result":"0-1",
		"players":{"white":{"name":"<b>Зоя"},"black":{"name":"../\"Sam\""}},"turns":[]}`)
	var receipt upload.Receipt
	must(t, json.Unmarshal([]byte(answer), &receipt))
	path := "/chess/imports/" + receipt.ID
	ask := func(path, accept string) (answered, string) {
		response, body := exchange(t, http.MethodGet, r.address+path, "", "Accept", accept)
		if response.Header.Get("Vary") != "Accept" {
			t.Errorf("%s for %q does not vary by Accept", path, accept)
		}
		return response, body
	}
	_, record := get(t, r.address, path)
	for _, accept := range []string{"", "*/*", "application/json", "application/json, text/plain, */*", "text/html;q=0.5, application/json", "image/png"} {
		response, body := ask(path, accept)
		if body != record || !json.Valid([]byte(body)) || response.Header.Get("Content-Disposition") != "" {
			t.Errorf("%q gets %v %s", accept, response, body)
		}
	}

	_, page := ask(path, browserAccepts)
	for _, want := range []string{"&lt;b&gt;Зоя", "Black won", "2 March 2026, 01:30 UTC", `href="../?review=` + receipt.ID} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s: %s", want, page)
		}
	}

	response, file := ask(path+"?download", browserAccepts)
	kind, parameters, _ := mime.ParseMediaType(response.Header.Get("Content-Disposition"))
	if file != record || kind != "attachment" || parameters["filename"] != "b-Зоя-v-Sam-2026-03-02.json" {
		t.Errorf("the download is %s %v: %s", kind, parameters, file)
	}

	for accept, want := range map[string]string{browserAccepts: "<!doctype html>", "*/*": "there is no such game\n"} {
		if response, body := ask("/games/nothing", accept); response.StatusCode != http.StatusNotFound || !strings.HasPrefix(body, want) {
			t.Errorf("no game, for %q: %v %s", accept, response, body)
		}
	}
}

func TestOnlyAGameWithoutDiceDownloadsAsPGN(t *testing.T) {
	r := start(t, Config{DataDir: t.TempDir()})
	chess, err := json.Marshal(archive.Game{
		Source: "rollroom", Format: 1, Result: "1-0", Turns: []archive.Turn{{Moves: []string{"g1f3"}}},
		Variant: &archive.Variant{ID: "orthodox", Definition: variants.Shipped().Find("orthodox").GetDefinition()},
	})
	must(t, err)
	for file, want := range map[string]struct {
		status int
		text   string
	}{string(chess): {http.StatusOK, "1. Nf3 1-0"}, shortGame: {http.StatusConflict, "PGN has no way to write dice"}} {
		_, answer := post(t, r, "/imports", file)
		var receipt upload.Receipt
		must(t, json.Unmarshal([]byte(answer), &receipt))
		path := r.address + "/imports/" + receipt.ID
		response, text := exchange(t, http.MethodGet, path+"/game.pgn", "", "Accept", "*/*")
		_, page := exchange(t, http.MethodGet, path, "", "Accept", browserAccepts)
		offered := want.status == http.StatusOK
		if response.StatusCode != want.status || !strings.Contains(text, want.text) || strings.Contains(page, receipt.ID+"/game.pgn") != offered ||
			strings.Contains(response.Header.Get("Content-Disposition"), "White-v-Black.pgn") != offered {
			t.Errorf("got %v %s, and the page %s", response, text, page)
		}
	}
	if status, text := get(t, r.address, "/games/nothing/game.pgn"); status != http.StatusNotFound || text != "there is no such game\n" {
		t.Errorf("no game gives %d %s", status, text)
	}
}
