package finished

import (
	"context"
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	// roomPatience is the longest that a room or a new game waits for the archive.
	roomPatience = time.Second
	// copyRetention ends a restored log that the mover has somehow missed.
	copyRetention = 24 * time.Hour
)

// Restorer returns a room.Options.Restore, or nil if no log ever moves.
func (g *Games) Restorer() func(context.Context, string, store.Lease) error {
	if g.far == nil {
		return nil
	}
	return g.restore
}

// restore brings a log that has moved back to the store, under a lease, so that a
// room can run on it. It moves again a little later. It returns store.ErrNotFound
// also while the archive is out of reach: nobody is kept waiting for a game that is over.
func (g *Games) restore(ctx context.Context, id string, lease store.Lease) error {
	game, found := g.glance(ctx, id)
	if !found {
		return store.ErrNotFound
	}
	defer g.wakeMover()
	if err := g.leaveAt(ctx, id, time.Now().Add(linger)); err != nil {
		return err
	}
	return g.shelf.putLog(ctx, game, lease, copyRetention)
}

// Moved reports whether the archive is known to have a game, whose id is therefore taken.
func (g *Games) Moved(ctx context.Context, id string) bool {
	_, found := g.glance(ctx, id)
	return found
}

func (g *Games) glance(ctx context.Context, id string) (_ Game, found bool) {
	ctx, cancel := context.WithTimeout(ctx, roomPatience)
	defer cancel()
	game, err := g.moved(ctx, id)
	return game, err == nil
}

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
	if g.far == nil || !lobby.IsID(id) {
		return Game{}, store.ErrNotFound
	}
	game, err := g.far.Get(ctx, id)
	if errors.Is(err, ErrNotFound) || err == nil && g.expired(game.Entry) {
		return Game{}, store.ErrNotFound
	}
	return game, err
}
