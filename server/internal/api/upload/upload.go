// Package upload takes game files over HTTP, from scripts and from a small page.
package upload

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/internal/jsonfile"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// checksAtOnce bounds the memory and the cores for decoding files that have arrived. Others wait their turn.
const checksAtOnce = 1

// Options configure a Handler.
type Options struct {
	Imports  *imports.Library
	Lobby    *lobby.Lobby
	Variants variants.List // the only ones whose games are taken
	Games    games.Library
	Log      *zap.Logger
	// Attempts is by address, and so also limits the guessing of codes.
	Attempts *limit.Keyed
	// Client returns the address that a request counts against, and the start of links for it.
	Client func(r *http.Request) (address, baseURL string)
}

// Handler is safe for concurrent use.
type Handler struct {
	Options
	memory   budget
	checking chan struct{}
}

// New returns a handler.
func New(options Options) *Handler {
	return &Handler{Options: options, memory: budget{byAddress: map[string]int{}}, checking: make(chan struct{}, checksAtOnce)}
}

// Receipt says where an imported game is.
type Receipt struct {
	ID     string `json:"id"`
	Review string `json:"review"`
	Record string `json:"record"`
	Turns  int    `json:"turns"`
}

// refusal is an HTTP status with its cause.
type refusal struct {
	status int
	cause  string
}

var (
	errBusy     = &refusal{http.StatusServiceUnavailable, "the server cannot take a game just now; try again in a moment"}
	errTooOften = &refusal{http.StatusTooManyRequests, "too many games were sent from this address; try again in a few minutes"}
	errNoDevice = &refusal{http.StatusNotFound, "no TV has that code; on the TV, choose Trainer and then Import a game"}
	errFull     = &refusal{http.StatusConflict, imports.ErrFull.Error()}
	errTooLarge = &refusal{http.StatusRequestEntityTooLarge, archive.ErrTooLarge.Error()}
)

// outcome has a receipt for one game, a report for many, or else a problem.
type outcome struct {
	status  int
	receipt *Receipt
	report  *Report
	problem string
}

func (r *refusal) outcome() outcome { return outcome{status: r.status, problem: r.cause} }

// destination is who an upload is from and for.
type destination struct {
	address, baseURL string
	player           string // empty for a link alone
}

// ServeFile takes a request whose body is the file, and answers with a Receipt, a Report or a line of text.
func (h *Handler) ServeFile(w http.ResponseWriter, r *http.Request) {
	got := h.take(w, r, func() (string, io.Reader, error) { return r.URL.Query().Get("code"), r.Body, nil })
	if got.problem != "" {
		http.Error(w, got.problem, got.status)
		return
	}
	var answer any = got.receipt
	if got.report != nil {
		answer = got.report
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(got.status)
	_ = json.NewEncoder(w).Encode(answer) // fails only if the client has gone
}

// opener finds the TV's code and the file in a request whose body has arrived.
type opener func() (code string, file io.Reader, err error)

// take checks the limits before it reads anything.
func (h *Handler) take(w http.ResponseWriter, r *http.Request, open opener) outcome {
	var to destination
	to.address, to.baseURL = h.Client(r)
	memory := &claim{budget: &h.memory, address: to.address}
	defer memory.release()
	var refused *refusal
	switch {
	case r.ContentLength > maxBodyBytes:
		refused = errTooLarge
	case !h.Attempts.Allow(to.address):
		refused = errTooOften
	default:
		refused = receive(w, r, memory)
	}
	if refused != nil {
		w.Header().Set("Connection", "close") // or the answer would wait for the rest of the body
		return refused.outcome()
	}
	return h.takeArrived(r, open, to)
}

func (h *Handler) takeArrived(r *http.Request, open opener, to destination) outcome {
	var code string
	var file *archive.File
	var only *archive.Game
	refused := h.check(func() (err error) {
		var body io.Reader
		if code, body, err = open(); err == nil {
			file, err = archive.OpenOffered(body, h.Games, h.Variants)
		}
		if err == nil && file.Len() == 1 {
			only, err = file.Game(0)
			file = nil // whose text need not wait for the store
		}
		return err
	})
	if refused == nil && file != nil && file.Len() > MaxGames {
		refused = tooManyGames(file.Len())
	}
	if code = strings.Join(strings.Fields(code), ""); refused == nil && code != "" {
		var err error
		to.player, err = h.Lobby.Uploader(r.Context(), code)
		refused = h.unkept(err)
	}
	if refused != nil {
		return refused.outcome()
	}
	if only == nil {
		return h.takeMany(r, file, to)
	}
	receipt, refused := h.keep(r, only, to)
	if refused != nil {
		return refused.outcome()
	}
	return outcome{status: http.StatusCreated, receipt: receipt}
}

// check runs decode in its turn, and words its error. It is only for work that no client can stall.
func (h *Handler) check(decode func() error) *refusal {
	h.checking <- struct{}{}
	defer func() { <-h.checking }()
	switch err := decode(); {
	case err == nil:
		return nil
	case errors.Is(err, archive.ErrTooLarge):
		return errTooLarge
	case errors.Is(err, jsonfile.ErrTooMuch):
		return &refusal{http.StatusRequestEntityTooLarge, err.Error()}
	case errors.Is(err, games.ErrFailed):
		h.Log.Error("an import was not checked", zap.Error(err))
		return &refusal{http.StatusUnprocessableEntity, games.ErrFailed.Error()}
	default:
		return &refusal{http.StatusUnprocessableEntity, err.Error()}
	}
}

func (h *Handler) keep(r *http.Request, game *archive.Game, to destination) (*Receipt, *refusal) {
	id, err := h.Imports.Put(r.Context(), game, to.player)
	if err != nil {
		return nil, h.unkept(err)
	}
	return &Receipt{ID: id, Review: to.baseURL + "/?review=" + id, Record: to.baseURL + "/imports/" + id, Turns: len(game.Turns)}, nil
}

// unkept words an error of the store's, if there is one.
func (h *Handler) unkept(err error) *refusal {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, text.ErrNoGame) || errors.Is(err, store.ErrNotFound):
		return errNoDevice
	case errors.Is(err, imports.ErrFull):
		return errFull
	case errors.Is(err, imports.ErrTooLarge):
		return &refusal{http.StatusRequestEntityTooLarge, err.Error()}
	default:
		h.Log.Warn("an import was not stored", zap.Error(err))
		return errBusy
	}
}
