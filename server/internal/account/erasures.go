package account

import (
	"context"
	"math"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	// dueIndex lists the deleted players whose finished games are yet to be rewritten.
	dueIndex = "erasures/due"
	// owedIndex lists those whom a node without an archive has dealt with. There may be an archive all the same.
	owedIndex = "erasures/owed"

	erasuresPerStep = 16
)

var erasureJob = coordinator.Job{Kind: "erasure"}

// Erasures takes deleted players out of finished games. That is a job apart from their
// departures, because the archive may be away for long, and nothing else should wait for it.
type Erasures struct {
	store store.Store
	games *finished.Games
	jobs  *coordinator.Coordinator
}

// NewErasures gives a coordinator that has not started the job's step.
func NewErasures(s store.Store, games *finished.Games, jobs *coordinator.Coordinator) *Erasures {
	e := &Erasures{s, games, jobs}
	jobs.Handle(erasureJob.Kind, e.step)
	return e
}

// Resume takes up what a run without the archive has left to do.
func (e *Erasures) Resume() {
	if e.games.Moving() {
		e.jobs.Wake(erasureJob)
	}
}

// add has a player erased whose tombstone is raised, whatever becomes of this node.
func (e *Erasures) add(ctx context.Context, player string) error {
	if err := e.list(ctx, dueIndex, player); err != nil {
		return err
	}
	return startJob(ctx, e.jobs, erasureJob)
}

func (e *Erasures) list(ctx context.Context, index, player string) error {
	return e.store.Rank(ctx, index, player, float64(time.Now().Unix()), math.MaxInt32)
}

func (e *Erasures) step(ctx context.Context, _ string) (again time.Duration, _ error) {
	more, err := e.erase(ctx, dueIndex)
	if err == nil && !more && e.games.Moving() {
		more, err = e.erase(ctx, owedIndex)
	}
	if more {
		again = time.Millisecond
	}
	return again, err
}

// erase deals with some of the players in an index, and reports whether there were any.
func (e *Erasures) erase(ctx context.Context, index string) (found bool, _ error) {
	players, err := e.store.Top(ctx, index, 0, erasuresPerStep)
	for _, player := range players {
		if err = e.games.Forget(ctx, player.Member); err == nil && !e.games.Moving() {
			err = e.list(ctx, owedIndex, player.Member)
		}
		if err == nil {
			err = e.store.Unrank(ctx, index, player.Member)
		}
		if err != nil {
			break
		}
	}
	return len(players) > 0, err
}
