package console

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Guard refuses what a browser sends for a page of another origin, unless it is
// following a link, and forbids framing. Programs such as Prometheus are not affected.
func Guard(next http.Handler) http.Handler {
	writes := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "frame-ancestors 'none'")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		if writes.Check(r) != nil || isForeignLoad(r) {
			http.Error(w, "Other web pages may not use the admin listener.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// isForeignLoad reports whether another origin's page wants this for a script, a frame or an
// image. Another port of the same host counts as the same site, and is as foreign as any.
func isForeignLoad(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
}

// RefuseNames returns next as it is, unless it listens on loopback. There it refuses a request
// for any name but localhost: a web page can point its own name at loopback, and is then of the same origin.
func RefuseNames(listening net.Addr, next http.Handler) http.Handler {
	if at, ok := listening.(*net.TCPAddr); !ok || !at.IP.IsLoopback() {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if _, err := netip.ParseAddr(host); err != nil && !strings.EqualFold(host, "localhost") {
			http.Error(w, "On loopback, the admin listener answers only to localhost or an IP address.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
