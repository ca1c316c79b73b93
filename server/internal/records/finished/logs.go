package finished

import (
	"context"
	"errors"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
)

// Logs returns the store, with a Read that also finds the logs that have moved to the archive.
func (g *Games) Logs() store.Store {
	if g.far == nil {
		return g.shelf.store
	}
	return readingThrough{g.shelf.store, g}
}

type readingThrough struct {
	store.Store
	games *Games
}

// Read implements store.Store.
func (r readingThrough) Read(ctx context.Context, id string) ([][]byte, error) {
	if log, err := r.Store.Read(ctx, id); !errors.Is(err, store.ErrNotFound) {
		return log, err
	}
	game, err := r.games.moved(ctx, id)
	if err != nil {
		return nil, err
	}
	return room.Encode(game.Log)
}

// moved returns a game from the archive, or store.ErrNotFound.
func (g *Games) moved(ctx context.Context, id string) (Game, error) {
	if !lobby.IsID(id) {
		return Game{}, store.ErrNotFound
	}
	game, err := g.far.Get(ctx, id)
	if errors.Is(err, ErrNotFound) || err == nil && g.expired(game.Entry) {
		return Game{}, store.ErrNotFound
	}
	return game, err
}
