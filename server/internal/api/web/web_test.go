package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/api/web"
)

var handler = web.Handler()

func get(target string, header http.Header) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, target, nil)
	r.Header = header
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w
}

func TestPageIsRevalidated(t *testing.T) {
	page := get("/?join=123456", nil)
	if page.Code != http.StatusOK || page.Header().Get("Cache-Control") != "no-cache" {
		t.Fatalf("status %d, headers %v", page.Code, page.Header())
	}
	if again := get("/", http.Header{"If-None-Match": {page.Header().Get("ETag")}}); again.Code != http.StatusNotModified {
		t.Errorf("status with a matching ETag = %d", again.Code)
	}
}

func TestAssetsOfThePageAreCachedForGood(t *testing.T) {
	assets := regexp.MustCompile(`"(assets/[^"]+)"`).FindAllStringSubmatch(get("/", nil).Body.String(), -1)
	if len(assets) == 0 {
		t.Fatal("the page names no assets")
	}
	for _, match := range assets {
		asset := get("/"+match[1], nil)
		if asset.Code != http.StatusOK || !strings.Contains(asset.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: status %d, headers %v", match[1], asset.Code, asset.Header())
		}
	}
}

func TestGzipOnlyWhenAccepted(t *testing.T) {
	want := get("/", nil).Body.String()
	for offer, gzipped := range map[string]bool{"br, gzip": true, "gzip; q=0.5": true, "gzip;q=0.0": false, "br": false} {
		page := get("/", http.Header{"Accept-Encoding": {offer}})
		if got := page.Header().Get("Content-Encoding") == "gzip"; got != gzipped {
			t.Fatalf("%q: gzipped = %t", offer, got)
		}
		var body io.Reader = page.Body
		if gzipped {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := io.ReadAll(body); err != nil || string(got) != want {
			t.Errorf("%q: body %q, error %v", offer, got, err)
		}
	}
}

func TestOtherPathsAreNotFound(t *testing.T) {
	for _, target := range []string{"/assets/", "/assets/app-OLD.js", "/dist/index.html"} {
		if code := get(target, nil).Code; code != http.StatusNotFound {
			t.Errorf("%s: status %d", target, code)
		}
	}
}
