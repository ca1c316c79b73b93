package finished

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// roomPatience is the longest that a room or a new game waits for the archive.
	roomPatience = time.Second
	// copyRetention ends a restored log that the mover has somehow missed.
	copyRetention = 24 * time.Hour
)

var errAway = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.archive_away")

// Restorer returns a room.Options.Restore, or nil if no log ever moves.
func (g *Games) Restorer() func(context.Context, string, store.Lease) error {
	if g.far == nil {
		return nil
	}
	return g.restore
}

// restore brings a log that has moved back to the store, under a lease, so that a
// room can run on it. It moves again a little later. While the archive is out of reach it
// returns store.ErrNotFound with a refusal that says so: nobody is kept waiting for a game that is over.
func (g *Games) restore(ctx context.Context, id string, lease store.Lease) error {
	game, err := g.glance(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return err
	} else if err != nil {
		return errors.Join(errAway, store.ErrNotFound)
	}
	defer g.wakeMover()
	if err := g.leaveAt(ctx, id, time.Now().Add(linger)); err != nil {
		return err
	}
	return g.shelf.putLog(ctx, game, lease, copyRetention)
}

// Moved reports whether the archive is known to have a game, whose id is therefore taken.
func (g *Games) Moved(ctx context.Context, id string) bool {
	_, err := g.glance(ctx, id)
	return err == nil
}

func (g *Games) glance(ctx context.Context, id string) (Game, error) {
	ctx, cancel := context.WithTimeout(ctx, roomPatience)
	defer cancel()
	return g.moved(ctx, id)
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
