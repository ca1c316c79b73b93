// Package download serves a game's record: as JSON or PGN to programs, and as a page to browsers.
package download

import (
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"strings"

	"github.com/munnerz/goautoneg"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/pgn"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

const jsonType, htmlType = "application/json", "text/html"

// Handler serves the record whose id is the path's {id}. The page's links are
// relative, so the route must be one folder below the app.
type Handler struct {
	Load func(ctx context.Context, id string) (*archive.Game, error)
	Log  *zap.Logger
	// Client returns the address that a request counts for, and the start of the links in its answer.
	// It is nil for records that were not played here, which have no pictures.
	Client func(*http.Request) (address, baseURL string)
}

// ServeHTTP answers with a page if the request prefers HTML, and with a file to save if its query has "download".
func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Add("Vary", "Accept")
	w.Header().Add("Vary", "User-Agent")
	id, browser := r.PathValue("id"), prefersHTML(r) || unfurler.MatchString(r.UserAgent())
	game, err := h.Load(r.Context(), id)
	switch {
	case err != nil && browser:
		status, cause := h.explain(err)
		problemPage.Render(w, status, strings.TrimSuffix(cause, ".")+".")
	case err != nil:
		status, cause := h.explain(err)
		http.Error(w, cause, status)
	case r.URL.Query().Has("download"):
		offerToSave(w, game, ".json")
		writeJSON(w, game)
	case browser:
		told := summarise(id, game)
		if h.Client != nil {
			_, baseURL := h.Client(r)
			told.Preview, told.Embed = preview(told, baseURL+"/games/"+id), baseURL+"/embed/"+id
		}
		summaryPage.Render(w, http.StatusOK, told)
	default:
		writeJSON(w, game)
	}
}

func offerToSave(w http.ResponseWriter, game *archive.Game, extension string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fileName(game, extension)}))
}

func prefersHTML(r *http.Request) bool {
	return goautoneg.Negotiate(r.Header.Get("Accept"), []string{jsonType, htmlType}) == htmlType
}

func writeJSON(w http.ResponseWriter, game *archive.Game) {
	w.Header().Set("Content-Type", jsonType)
	_ = json.NewEncoder(w).Encode(game) // fails only if the client has gone
}

func (h Handler) explain(err error) (status int, cause string) {
	switch {
	case errors.Is(err, archive.ErrNotFound):
		return http.StatusNotFound, err.Error()
	case errors.Is(err, archive.ErrUnfinished), errors.Is(err, pgn.ErrDice), errors.Is(err, pgn.ErrNotChess):
		return http.StatusConflict, err.Error()
	case errors.Is(err, games.ErrMissing):
		return http.StatusConflict, games.ErrMissing.Error()
	default:
		h.Log.Warn("a record was not served", zap.Error(err))
		return http.StatusServiceUnavailable, "the game cannot be read just now"
	}
}
