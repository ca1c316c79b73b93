package archive

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
)

// Standing is how a game stands, whether or not it is over.
type Standing struct {
	stage.Summary
	CreatedAt time.Time
	// Termination is spelt as in a record. It is empty until the game is over.
	Termination string
}

// Look returns how a game stands, or ErrNotFound, without disturbing its room.
func Look(ctx context.Context, s store.Store, library games.Library, id string) (Standing, error) {
	log, err := readLog(ctx, s, id)
	if err != nil {
		return Standing{}, err
	}
	replayed, err := table.Load(library, id, log, 0, time.Time{})
	if err != nil {
		return Standing{}, err
	}
	standing := Standing{Summary: replayed.Summary(), CreatedAt: time.UnixMilli(log[0].GetUnixMs())}
	if standing.Result != nil {
		standing.Termination = terminations[standing.Result.GetEnding()]
	}
	return standing, nil
}
