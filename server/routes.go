package server

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/api/download"
	"github.com/rollroom/rollroom/server/internal/api/rest"
	"github.com/rollroom/rollroom/server/internal/api/takeout"
	"github.com/rollroom/rollroom/server/internal/api/upload"
	"github.com/rollroom/rollroom/server/internal/api/web"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/support/limit"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /ws", s.unlessStopping(s.gateway.ServeHTTP))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /readyz", s.serveReadiness)
	played := func(ctx context.Context, id string) (*archive.Game, error) {
		return archive.Load(ctx, s.node.Finished.Logs(), s.repertoire.games, id)
	}
	records := download.Handler{Load: played, Log: s.log, Client: s.client}
	web.Register(mux, (&url.URL{Path: s.links.prefix() + "/"}).EscapedPath(), records.Previews())
	mux.Handle("GET /games/{id}", records)
	mux.HandleFunc("GET /games/{id}/game.pgn", records.ServePGN)
	s.routeShowing(mux, records)
	imported := download.Handler{Load: s.node.Imports.Get, Log: s.log}
	mux.Handle("GET /imports/{id}", imported)
	mux.HandleFunc("GET /imports/{id}/game.pgn", imported.ServePGN)
	mux.Handle("GET /data/{secret}", takeout.New(s.node.Accounts.Exports, s.log))

	uploads := upload.New(upload.Options{
		Imports: s.node.Imports, Lobby: s.node.Lobby, Variants: s.repertoire.variants, Games: s.repertoire.games, Log: s.log,
		Attempts: limit.Per(s.config.Limits.ImportsPerHour, time.Hour),
		Client:   s.client,
	})
	mux.HandleFunc("POST /imports", uploads.ServeFile)
	mux.HandleFunc("GET /import", uploads.ServePage)
	mux.HandleFunc("POST /import", uploads.ServeForm)
	mux.Handle(rest.Root, s.api)
	mux.Handle(rest.Root+"/", s.api)
	return s.noticingProxies(s.secured(mount(s.links.prefix(), mux)))
}

// client returns the address that a request counts for, and the start of the links in its answer.
func (s *Server) client(r *http.Request) (address, baseURL string) {
	address, reachedAt := s.gateway.Client(r)
	return address, s.links.base(reachedAt)
}

// secured adds the headers that every response should have.
func (s *Server) secured(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'") // the page has its own
		// Under a path the host is shared, and its owner decides this.
		if strings.HasPrefix(s.URL(), "https:") && s.links.prefix() == "" {
			w.Header().Set("Strict-Transport-Security", "max-age=31536000")
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) noticingProxies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.gateway.NoticeProxy(r)
		next.ServeHTTP(w, r)
	})
}

// unreadiness says why the server should get no new clients, if it should not.
func (s *Server) unreadiness() string {
	switch {
	case s.stopping.Load():
		return "stopping"
	case !s.node.Rooms.Healthy():
		return "the store is out of reach or cannot be written"
	case !s.node.Healthy():
		return "no messages are arriving from other nodes"
	default:
		return ""
	}
}

func (s *Server) serveReadiness(w http.ResponseWriter, _ *http.Request) {
	if cause := s.unreadiness(); cause != "" {
		http.Error(w, cause, http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ready\n")
}

// unlessStopping refuses a socket by HTTP while the server stops, so that a proxy tries another node.
func (s *Server) unlessStopping(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.stopping.Load() {
			http.Error(w, "stopping", http.StatusServiceUnavailable)
			return
		}
		serve(w, r)
	}
}
