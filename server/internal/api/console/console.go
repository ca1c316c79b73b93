// Package console serves the operator's page, and keeps other web pages away from the
// listener that it is on. `make bundle` builds the page from clients/console into dist,
// which is committed so that running needs no Node.
package console

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed dist
var dist embed.FS

// contentSecurityPolicy allows only the page's own files and API. Trusted Types make
// the browser refuse to parse any string as markup, so a name can only be text.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; " +
	"img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// Register serves the page at "/", and its files beside it. They hold no data, so they need no key.
func Register(mux *http.ServeMux) {
	names, _ := fs.Glob(dist, "dist/*") // the pattern is well formed
	for _, name := range names {
		route := path.Base(name)
		if route == "index.html" {
			route = "{$}"
		}
		mux.HandleFunc("GET /"+route, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeFileFS(w, r, dist, name)
		})
	}
}
