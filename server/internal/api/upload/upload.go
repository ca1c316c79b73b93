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
	errTooLarge = &refusal{http.StatusRequestEntityTooLarge, archive.ErrTooLarge.Error()}
)

// ServeFile takes a request whose body is the file, and answers with a Receipt or a line of text.
func (h *Handler) ServeFile(w http.ResponseWriter, r *http.Request) {
	receipt, refused := h.take(w, r, func() (string, io.Reader, error) { return r.URL.Query().Get("code"), r.Body, nil })
	if refused != nil {
		http.Error(w, refused.cause, refused.status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusCreated)
	_ = json.NewEncoder(w).Encode(receipt) // fails only if the client has gone
}

// opener finds the TV's code and the file in a request whose body has arrived.
type opener func() (code string, file io.Reader, err error)

// take checks the limits before it reads anything.
func (h *Handler) take(w http.ResponseWriter, r *http.Request, open opener) (*Receipt, *refusal) {
	address, baseURL := h.Client(r)
	memory := &claim{budget: &h.memory, address: address}
	defer memory.release()
	var refused *refusal
	switch {
	case r.ContentLength > maxBodyBytes:
		refused = errTooLarge
	case !h.Attempts.Allow(address):
		refused = errTooOften
	default:
		refused = receive(w, r, memory)
	}
	if refused != nil {
		w.Header().Set("Connection", "close") // or the answer would wait for the rest of the body
		return nil, refused
	}
	game, code, refused := h.check(open)
	if refused != nil {
		return nil, refused
	}
	id, refused := h.keep(r, game, code)
	if refused != nil {
		return nil, refused
	}
	return &Receipt{ID: id, Review: baseURL + "/?review=" + id, Record: baseURL + "/imports/" + id, Turns: len(game.Turns)}, nil
}

// check replays the file. Its place is held only for work that no client can stall.
func (h *Handler) check(open opener) (game *archive.Game, code string, _ *refusal) {
	h.checking <- struct{}{}
	defer func() { <-h.checking }()
	code, file, err := open()
	if err == nil {
		game, err = archive.ImportOffered(file, h.Games, h.Variants)
	}
	switch {
	case errors.Is(err, archive.ErrTooLarge):
		return nil, "", errTooLarge
	case errors.Is(err, jsonfile.ErrTooMuch):
		return nil, "", &refusal{http.StatusRequestEntityTooLarge, err.Error()}
	case errors.Is(err, games.ErrFailed):
		h.Log.Error("an import was not checked", zap.Error(err))
		return nil, "", &refusal{http.StatusUnprocessableEntity, games.ErrFailed.Error()}
	case err != nil:
		return nil, "", &refusal{http.StatusUnprocessableEntity, err.Error()}
	}
	return game, strings.Join(strings.Fields(code), ""), nil
}

func (h *Handler) keep(r *http.Request, game *archive.Game, code string) (id string, _ *refusal) {
	var device string
	var err error
	if code != "" {
		device, err = h.Lobby.Uploader(r.Context(), code)
	}
	if err == nil {
		id, err = h.Imports.Put(r.Context(), game, device)
	}
	switch {
	case err == nil:
		return id, nil
	case errors.Is(err, text.ErrNoGame) || errors.Is(err, store.ErrNotFound):
		return "", errNoDevice
	case errors.Is(err, imports.ErrFull):
		return "", &refusal{http.StatusConflict, imports.ErrFull.Error()}
	case errors.Is(err, imports.ErrTooLarge):
		return "", &refusal{http.StatusRequestEntityTooLarge, err.Error()}
	default:
		h.Log.Warn("an import was not stored", zap.Error(err))
		return "", errBusy
	}
}
