package download

import (
	"io"
	"net/http"

	"github.com/rollroom/rollroom/server/internal/records/pgn"
)

// ServePGN answers with the PGN of a game without dice, as a file to save.
func (h Handler) ServePGN(w http.ResponseWriter, r *http.Request) {
	var text string
	game, err := h.Load(r.Context(), r.PathValue("id"))
	if err == nil {
		text, err = pgn.Of(game)
	}
	if err != nil {
		status, cause := h.explain(err)
		http.Error(w, cause, status)
		return
	}
	w.Header().Set("Content-Type", "application/vnd.chess-pgn; charset=utf-8")
	offerToSave(w, game, ".pgn")
	_, _ = io.WriteString(w, text) // fails only if the client has gone
}
