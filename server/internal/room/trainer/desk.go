package trainer

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// Desk keeps what outlasts a review. Only jobs call it, and they may repeat a call.
type Desk interface {
	// File offers some appraisals to a game's analysis, and returns all that this then holds.
	// The game expires at a time in Unix milliseconds, or with 0 never.
	File(ctx context.Context, game string, expires int64, found []*stored.Appraisal) ([]*stored.Appraisal, error)
	// Tried records a player's first answer to an exercise.
	Tried(ctx context.Context, player string, exercise *stored.Exercise, solved bool, at time.Time) error
}
