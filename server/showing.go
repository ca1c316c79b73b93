package server

import (
	"net/http"

	"github.com/rollroom/rollroom/server/internal/api/download"
)

// routeShowing adds the routes by which other sites show a game: its pictures, and its embedded board's socket.
func (s *Server) routeShowing(mux *http.ServeMux, played download.Handler) {
	pictures := download.NewPictures(played, s.repertoire.games, s.node.Strain)
	mux.Handle("GET /games/{id}/board.png", pictures.Still())
	mux.Handle("GET /games/{id}/game.gif", pictures.Animation())
	mux.HandleFunc("GET /embed/{id}/ws", s.unlessStopping(func(w http.ResponseWriter, r *http.Request) {
		s.gateway.ServeAnyOrigin(w, r, s.node.Onlookers(r.PathValue("id")))
	}))
}
