package finished

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// linger is how long a log stays in the store after its game's end, or after a
	// room has brought it back. Most rematches and reviews begin within it.
	linger = 2 * time.Minute
	// leavingIndex has the games that are in the archive and still have a log in the
	// store. A score is minus the time at which the log may go, so the first is due first.
	leavingIndex = "games/leaving"
	gamesAtOnce  = 4
)

// mover takes games from the store to the archive, in two stages. At each point
// a game is in allIndex or leavingIndex, or has left, so a move that is cut short
// is taken up again. Every write can be repeated.
type mover struct {
	*Games
	surveyor surveyor
}

func (m mover) step(ctx context.Context) (again time.Duration, _ error) {
	waiting, err := m.shelf.List(ctx, Query{Limit: moveBatch, Logs: true})
	if err == nil {
		err = inParallel(waiting, func(game Game) error { return m.commit(ctx, game) })
	}
	if err == nil {
		again, err = m.dropDueLogs(ctx)
	}
	if len(waiting) == moveBatch {
		again = atOnce
	}
	return again, err
}

// commit is the first stage: it puts a game in the archive, and takes it out of the backlog.
func (m mover) commit(ctx context.Context, game Game) error {
	id, indexes := game.Entry.GetId(), indexesOf(game.Entry)
	if err := m.putRedacted(ctx, m.far, game); err != nil {
		return err
	}
	if err := m.leaveAt(ctx, id, game.Entry.EndedAt().Add(linger)); err != nil {
		return err
	}
	if err := m.shelf.unrank(ctx, id, indexes...); err != nil { // while the entry, which names them, is still there
		return err
	}
	if _, err := m.shelf.replace(ctx, id, nil); err != nil {
		return err
	}
	return m.shelf.unrank(ctx, id, allIndex)
}

func (g *Games) leaveAt(ctx context.Context, id string, due time.Time) error {
	return g.shelf.store.Rank(ctx, leavingIndex, id, -float64(due.UnixMilli()), math.MaxInt32)
}

// dropDueLogs returns how soon the next log is due, or zero if none is left.
func (m mover) dropDueLogs(ctx context.Context) (again time.Duration, _ error) {
	leaving, err := m.shelf.store.Top(ctx, leavingIndex, 0, moveBatch)
	if err != nil || len(leaving) == 0 {
		return 0, err
	}
	if m.surveyor.Release1Runs() {
		return linger, nil
	}
	untilDue := func(member store.Ranked) time.Duration { return time.Until(time.UnixMilli(int64(-member.Score))) }
	if wait := untilDue(leaving[0]); wait > 0 {
		return wait, nil
	}
	due := slices.DeleteFunc(leaving, func(member store.Ranked) bool { return untilDue(member) > 0 })
	return atOnce, inParallel(due, func(member store.Ranked) error {
		switch err := m.dropLog(ctx, member.Member); {
		case errors.Is(err, errInUse), errors.Is(err, store.ErrFenced):
			return m.leaveAt(ctx, member.Member, time.Now().Add(linger))
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return err
		}
		return m.shelf.unrank(ctx, member.Member, leavingIndex)
	})
}

var errInUse = errors.New("the game's room is still writing its log")

// dropLog is the second stage: it commits the log as it now stands, and deletes it if it has not grown since.
func (m mover) dropLog(ctx context.Context, id string) error {
	entries, err := m.shelf.store.Read(ctx, id)
	if err != nil {
		return err
	}
	log, damage := room.Decode(entries)
	if damage != nil { // the archive's copy is the better one
		return store.ErrNotFound
	} else if settledIn(log) == nil {
		return errInUse
	}
	game, err := m.far.Get(ctx, id)
	if errors.Is(err, ErrNotFound) { // it has expired or been forgotten, or the archive has lost it
		return m.surveyor.enter(ctx, id, log)
	} else if err != nil {
		return err
	}
	if err := m.putRedacted(ctx, m.far, Game{game.Entry, log}); err != nil {
		return err
	}
	return m.dropIfStill(ctx, id, len(log))
}

// dropIfStill fences a log's room, and then deletes the log unless its length has changed.
func (m mover) dropIfStill(ctx context.Context, id string, length int) error {
	s := m.shelf.store
	held, err := s.Holder(ctx, id)
	if err != nil {
		return err
	}
	free := store.LeaseOf(0, held.Epoch())
	entries, err := s.Claim(ctx, id, held, free)
	if err != nil {
		return err
	} else if len(entries) != length {
		return errInUse
	}
	return keepLog(ctx, s, id, free, entries, time.Millisecond)
}

// keepLog sets how long a log is kept. As a retry of the last append, it adds nothing.
func keepLog(ctx context.Context, s store.Store, id string, held store.Lease, entries [][]byte, keep time.Duration) error {
	last := len(entries) - 1
	return s.Append(ctx, id, held, last, entries[last:], keep)
}

// settledIn returns nil for the log of a review, and of a game whose result hooks have not all run.
func settledIn(log []*stored.Event) *stored.Settled {
	for _, event := range slices.Backward(log) {
		if settled := event.GetSettled(); settled != nil {
			return settled
		}
	}
	return nil
}

// inParallel does all the items, a few at a time, and returns the first error.
func inParallel[T any](items []T, do func(T) error) error {
	var running errgroup.Group
	running.SetLimit(gamesAtOnce)
	for _, item := range items {
		running.Go(func() error { return do(item) })
	}
	return running.Wait()
}
