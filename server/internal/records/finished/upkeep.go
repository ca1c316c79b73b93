package finished

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

const (
	// atOnce is how a job asks for its next step without a pause.
	atOnce = time.Nanosecond
	// upkeepEvery is how often expired games are deleted, and the survey's date is looked at.
	upkeepEvery = time.Hour
	// expireBatch is for the archive, which deletes a batch in one statement.
	expireBatch = 1000
)

var (
	moveJob   = coordinator.Job{Kind: "archive-move"}
	expireJob = coordinator.Job{Kind: "archive-expire"}
	surveyJob = coordinator.Job{Kind: "archive-survey"}
)

// Upkeep is what the jobs that look after finished games need of their node.
type Upkeep struct {
	Jobs *coordinator.Coordinator
	// Rules replay the logs that have no entry.
	Rules games.Library
	// Release1Runs reports whether the cluster has a node of release 1, which neither lists games nor reads the archive.
	Release1Runs func() bool
	Log          *zap.Logger
}

// Maintain adds the jobs that list, move and expire games. Call it before the
// coordinator starts, and call stop before that is closed.
func (g *Games) Maintain(upkeep Upkeep) (stop func()) {
	life, stop := context.WithCancel(context.Background())
	surveyor := surveyor{games: g, Upkeep: upkeep}
	// A scan of the store cannot be resumed, so it is not held to a step's time.
	upkeep.Jobs.Stand(surveyJob, reporting(upkeep.Log, "finding earlier games", func(context.Context) (time.Duration, error) { return surveyor.step(life) }))
	if g.keep > 0 {
		upkeep.Jobs.Stand(expireJob, reporting(upkeep.Log, "deleting expired games", g.expire))
	}
	if g.far != nil {
		upkeep.Jobs.Stand(moveJob, reporting(upkeep.Log, "moving games to the archive", mover{g, surveyor}.step))
		g.wakeMover = func() { upkeep.Jobs.Wake(moveJob) }
	}
	return stop
}

// reporting logs when some work starts to fail and when it recovers, and not each attempt.
func reporting(log *zap.Logger, work string, step func(context.Context) (time.Duration, error)) coordinator.Step {
	var failing atomic.Bool
	return func(ctx context.Context, _ string) (time.Duration, error) {
		again, err := step(ctx)
		switch {
		case errors.Is(err, context.Canceled): // the node is stopping
		case err != nil && !failing.Swap(true):
			log.Warn(work+" failed, and will be tried again", zap.Error(err))
		case err == nil && failing.Swap(false):
			log.Info(work + " works again")
		}
		return again, err
	}
}

// expire deletes a batch of the games whose time is up.
func (g *Games) expire(ctx context.Context) (time.Duration, error) {
	before := time.Now().Add(-g.keep)
	more, err := g.shelf.Expire(ctx, before, moveBatch)
	if g.far != nil && !more && err == nil {
		more, err = g.far.Expire(ctx, before, expireBatch)
	}
	if more {
		return atOnce, err
	}
	return min(max(g.keep, time.Second), upkeepEvery), err
}
