package upload

import (
	"fmt"
	"net/http"

	"github.com/rollroom/rollroom/server/internal/records/archive"
)

// MaxGames is the most games in one upload.
const MaxGames = 300

// Report says what became of each game in a file of many, in the file's order.
type Report struct {
	Imported int     `json:"imported"`
	Refused  int     `json:"refused"`
	Games    []Entry `json:"games"`
}

// Entry has either a receipt or an error.
type Entry struct {
	Game int `json:"game"` // counts from 1
	*Receipt
	White string `json:"white,omitempty"`
	Black string `json:"black,omitempty"`
	// LinkOnly says that the TV's list was full, so the game is kept as if no code had been given.
	LinkOnly bool   `json:"linkOnly,omitempty"`
	Error    string `json:"error,omitempty"`
}

// LinkOnly counts the games that the TV had no room for.
func (r *Report) LinkOnly() (count int) {
	for _, entry := range r.Games {
		if entry.LinkOnly {
			count++
		}
	}
	return count
}

// Listed counts the games that are on the TV, if a code was given.
func (r *Report) Listed() int { return r.Imported - r.LinkOnly() }

func tooManyGames(count int) *refusal {
	return &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the file has %d games, and the limit is %d; send it in parts", count, MaxGames)}
}

// takeMany keeps every good game, one at a time, so that memory holds only one
// and other uploads get their turns between them. It stops trying at a fault
// that the rest would share. If it keeps none, the status is the first game's.
func (h *Handler) takeMany(r *http.Request, file *archive.File, to destination) outcome {
	report := &Report{Games: make([]Entry, file.Len())}
	var first, shared *refusal
	for i := range report.Games {
		entry := &report.Games[i]
		if entry.Game = i + 1; shared == nil && i > 0 && !h.Attempts.Allow(to.address) {
			shared = errTooOften
		}
		refused := shared
		if refused == nil {
			refused = h.takeEntry(r, file, entry, to)
		}
		if refused == nil {
			report.Imported++
			continue
		}
		if refused == errBusy || refused == errNoDevice || r.Context().Err() != nil {
			shared = refused
		}
		if first == nil {
			first = refused
		}
		entry.Error = refused.cause
		report.Refused++
	}
	switch {
	case report.Refused == 0:
		return outcome{status: http.StatusCreated, report: report}
	case report.Imported > 0:
		return outcome{status: http.StatusMultiStatus, report: report}
	default:
		return outcome{status: first.status, report: report}
	}
}

func (h *Handler) takeEntry(r *http.Request, file *archive.File, entry *Entry, to destination) *refusal {
	var game *archive.Game
	refused := h.check(func() (err error) {
		game, err = file.Game(entry.Game - 1)
		return err
	})
	if refused != nil {
		return refused
	}
	if entry.Receipt, refused = h.keep(r, game, to); refused == errFull {
		to.player = ""
		entry.Receipt, refused = h.keep(r, game, to)
		entry.LinkOnly = refused == nil
	}
	entry.White, entry.Black = game.Players.White.Name, game.Players.Black.Name
	return refused
}
