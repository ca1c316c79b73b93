package server

import (
	"net/http"
	"net/url"
	"strings"
)

// mount serves the routes both under the public URL's path and at the root, so
// that a proxy may strip the path or keep it. The path may itself look like a
// route, as /games does, so it is taken off only if a route remains.
func mount(prefix string, routes *http.ServeMux) http.Handler {
	if prefix == "" {
		return routes
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = withPath(r, r.URL.Path)
		rest, found := strings.CutPrefix(r.URL.Path, prefix)
		switch {
		case found && strings.HasPrefix(rest, "/") && isRouted(routes, withPath(r, rest)):
			routes.ServeHTTP(w, withPath(r, rest))
		case found && rest == "" && !isRouted(routes, r):
			page := url.URL{Path: prefix + "/", RawQuery: r.URL.RawQuery}
			http.Redirect(w, r, page.String(), http.StatusTemporaryRedirect)
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

func isRouted(routes *http.ServeMux, r *http.Request) bool {
	_, pattern := routes.Handler(r)
	return pattern != ""
}

// withPath gives the path one leading slash. A proxy that replaces "/chess" by
// "/" leaves two, and the mux's redirect to the clean path would lose the prefix.
func withPath(r *http.Request, path string) *http.Request {
	moved, address := *r, *r.URL
	address.Path, address.RawPath = "/"+strings.TrimLeft(path, "/"), ""
	moved.URL = &address
	return &moved
}
