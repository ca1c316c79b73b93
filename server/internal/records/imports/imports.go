// Package imports keeps the games that people upload.
package imports

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// Quota is how many imports one device may hold.
	Quota = 20
	// maxStoredBytes holds the longest game that the rules allow.
	maxStoredBytes = 1 << 20

	deviceRetention = 90 * 24 * time.Hour
	linkRetention   = 7 * 24 * time.Hour
)

// Why a game was not kept.
var (
	ErrFull     = fmt.Errorf("that TV already holds %d imported games; delete one there first", Quota)
	ErrTooLarge = errors.New("the game itself, without the fields that are ignored, is over the limit of 1 MiB")
)

// Library is safe for concurrent use.
type Library struct {
	store    store.Store
	profiles *player.Book
	rules    games.Library
}

// New returns the imported games in a store.
func New(s store.Store, profiles *player.Book, rules games.Library) *Library {
	return &Library{store: s, profiles: profiles, rules: rules}
}

func key(id string) string { return "import/" + id }

// Put keeps a game and returns its id. With a device, it is also listed there.
func (s *Library) Put(ctx context.Context, game *archive.Game, device string) (string, error) {
	text, err := json.Marshal(game)
	if err != nil {
		return "", err
	}
	if len(text) > maxStoredBytes {
		return "", ErrTooLarge
	}
	id := lobby.NewID()
	if device == "" {
		return id, s.store.Swap(ctx, key(id), nil, text, linkRetention)
	}
	if err := s.store.Swap(ctx, key(id), nil, text, deviceRetention); err != nil {
		return "", err
	}
	listed := &stored.Import{
		Id: id, White: game.Players.White.Name, Black: game.Players.Black.Name,
		ExpiresUnixMs: time.Now().Add(deviceRetention).UnixMilli(),
	}
	p, err := s.profiles.Change(ctx, device, func(p *stored.Profile) {
		p.Imports = slices.DeleteFunc(p.Imports, func(i *stored.Import) bool {
			return i.GetId() == id || i.GetExpiresUnixMs() <= time.Now().UnixMilli()
		})
		if len(p.Imports) < Quota {
			p.Imports = slices.Insert(p.Imports, 0, listed)
		}
	})
	if err == nil && p.GetImports()[0].GetId() != id {
		err = ErrFull
	}
	if errors.Is(err, ErrFull) || errors.Is(err, store.ErrNotFound) {
		return "", errors.Join(err, s.Remove(ctx, id))
	}
	return id, err
}

// Get returns an imported game, or archive.ErrNotFound.
func (s *Library) Get(ctx context.Context, id string) (*archive.Game, error) {
	if !lobby.IsID(id) {
		return nil, archive.ErrNotFound
	}
	text, err := s.store.Get(ctx, key(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil, archive.ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return archive.Read(bytes.NewReader(text))
}

// Find returns a game that was imported or played here, or an error of package archive.
func (s *Library) Find(ctx context.Context, id string) (*archive.Game, error) {
	game, err := archive.Load(ctx, s.store, s.rules, id)
	if errors.Is(err, archive.ErrNotFound) {
		return s.Get(ctx, id)
	}
	return game, err
}

// Remove deletes an imported game. Its caller takes it off any list.
func (s *Library) Remove(ctx context.Context, id string) error {
	return store.Update(ctx, s.store, key(id), 0, func([]byte) ([]byte, error) { return nil, nil })
}
