package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/testing/released"
)

func TestReleasedRoutesStillAnswer(t *testing.T) {
	t.Parallel()
	const (
		file = `{"turns":[{"dice":[2,3,3],"moves":["b1c3"]}]}`
		form = "--part\r\nContent-Disposition: form-data; name=\"file\"; filename=\"game.json\"\r\n\r\n" + file + "\r\n--part--\r\n"
	)
	s := start(t, Config{DataDir: t.TempDir(), AdminListen: "127.0.0.1:0"})
	var receipt struct{ ID string }
	_, answer := fetch(t, http.MethodPost, s.address+"/imports", file)
	if json.Unmarshal([]byte(answer), &receipt) != nil {
		t.Fatalf("POST /imports answered %q", answer)
	}
	ids := strings.NewReplacer("{game}", playOldDiceChess(t, s.address, "rollroom.v1"), "{import}", receipt.ID)
	addresses := map[string]string{"public": s.address, "admin": s.listeners.admin.Addr().String()}

	for _, line := range released.Lines(t, "testdata", "routes.txt") {
		var listener, method, path, status, media, body string
		_, err := fmt.Sscan(line, &listener, &method, &path, &status, &media)
		must(t, err)
		header := http.Header{}
		if method == http.MethodPost {
			if body = file; media == "text/html" {
				body = form
				header.Set("Content-Type", "multipart/form-data; boundary=part")
			}
		}
		request, err := http.NewRequestWithContext(bounded(t), method, "http://"+addresses[listener]+ids.Replace(path), strings.NewReader(body))
		must(t, err)
		request.Header, request.Close = header, true
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		response.Body.Close()
		if got := response.Header.Get("Content-Type"); !strings.HasPrefix(response.Status, status) || !strings.HasPrefix(got, media) {
			t.Errorf("a release promised %q; got %s and %s", line, response.Status, got)
		}
	}
}
