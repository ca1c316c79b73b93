package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"slices"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/api/console"
	"github.com/rollroom/rollroom/server/internal/api/inspect"
	"github.com/rollroom/rollroom/server/internal/api/operator"
	"github.com/rollroom/rollroom/server/internal/api/rest"
	"github.com/rollroom/rollroom/server/internal/store/stores"
)

// adminRoutes only read, but for those of the API, which need a key to do more.
func (s *Server) adminRoutes() http.Handler {
	mux := http.NewServeMux()
	console.Register(mux)
	mux.Handle(rest.Root+"/", s.api.ForAdmin(s.links.own))
	mux.Handle("GET /metrics", s.node.Metrics.Handler(func() bool { return s.unreadiness() == "" }))
	mux.HandleFunc("GET /rooms", s.serveRooms)
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return console.Guard(console.RefuseNames(s.listeners.admin.Addr(), mux))
}

// consoleURL returns the address at which a browser on this machine finds the console.
func (s *Server) consoleURL() string {
	at := s.listeners.admin.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", at.Port)
	}
	return "http://" + at.String() + "/"
}

// serveRooms lists this node's rooms, a line each, the most watched first.
func (s *Server) serveRooms(w http.ResponseWriter, _ *http.Request) {
	var rooms []inspect.Room
	for _, scene := range s.node.Rooms.Scenes() {
		rooms = append(rooms, inspect.Describe(scene))
	}
	slices.SortFunc(rooms, func(a, b inspect.Room) int { return cmp.Or(b.Audience-a.Audience, cmp.Compare(a.ID, b.ID)) })
	w.Header().Set("Content-Type", "application/x-ndjson")
	for _, room := range rooms {
		if json.NewEncoder(w).Encode(room) != nil {
			return // the client has gone
		}
	}
}

// listenForOperator returns the socket by which commands reach a store that this process has
// locked, or nil. Games do not need it, so a folder that can hold none only earns a warning.
func (s *Server) listenForOperator() net.Listener {
	if s.config.DataDir == "" {
		return nil
	}
	listener, err := stores.Listen(s.config.DataDir, operator.SocketName)
	if err != nil {
		s.log.Warn("cannot make a socket in the data folder, so moderating will need this server stopped", zap.Error(err))
	}
	return listener
}
