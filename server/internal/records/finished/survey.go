package finished

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// surveyKey holds the options under which the store was last surveyed, until that is due again.
	surveyKey   = "games/surveyed"
	surveyEvery = 7 * 24 * time.Hour
	// retentionSlack is how far a log's expiry may be from the right one, as it counts from the last event and not the end.
	retentionSlack = time.Hour
)

// surveyor scans the store for finished games that have no entry, as release 1 left
// them, and gives every finished game's log the retention that the options ask for.
type surveyor struct {
	games *Games
	Upkeep
}

// sighting is a log that the scan met. It is read again later, as a scan may not call the store.
type sighting struct {
	id      string
	expires time.Time
}

func (s surveyor) step(ctx context.Context) (again time.Duration, _ error) {
	kept := s.games.shelf.store
	options := fmt.Appendf(nil, "keep %v, moving %t", s.games.keep, s.games.Moving())
	if s.Release1Runs() { // it goes on finishing games, so the survey is due again when it has gone
		options = append(options, ", beside release 1"...)
	}
	last, err := kept.Get(ctx, surveyKey)
	if err != nil && !errors.Is(err, store.ErrNotFound) || store.Same(last, options) {
		return upkeepEvery, err
	}
	var logs []sighting
	err = kept.Dump(ctx, func(item store.Item) error {
		if item.Kind == store.RoomKind && lobby.IsID(item.Name) {
			logs = append(logs, sighting{item.Name, item.Expires})
		}
		return nil
	})
	for batch := range slices.Chunk(logs, moveBatch) {
		if err == nil {
			err = inParallel(batch, func(log sighting) error { return s.inspect(ctx, log) })
		}
	}
	if err != nil {
		return 0, err
	}
	return upkeepEvery, kept.Swap(ctx, surveyKey, last, options, surveyEvery)
}

func (s surveyor) inspect(ctx context.Context, seen sighting) error {
	shelf := s.games.shelf
	entries, err := shelf.store.Read(ctx, seen.id)
	log, _ := room.Decode(entries) // a damaged one is left as it is
	if settledIn(log) == nil {
		return unlessGone(err)
	}
	entry, err := shelf.entry(ctx, seen.id)
	listed := err == nil
	if errors.Is(err, ErrNotFound) {
		entry, err = s.replay(seen.id, log), nil
	}
	if entry == nil {
		return err
	}
	if err := s.retain(ctx, seen, entries, entry.EndedAt()); err != nil {
		return unlessGone(err)
	}
	if listed && s.indexed(ctx, entry) {
		return nil
	}
	return s.put(ctx, entry)
}

func unlessGone(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// indexed reports whether a game is known to have its place in allIndex, which it is given last.
func (s surveyor) indexed(ctx context.Context, entry *stored.Entry) bool {
	justAbove := store.Ranked{Member: entry.GetId() + "\x00", Score: float64(entry.GetUnixMs())}
	next, _ := s.games.shelf.store.Below(ctx, allIndex, justAbove, 1)
	return len(next) == 1 && next[0].Member == entry.GetId()
}

// retain corrects how long a log is kept, without disturbing its room.
func (s surveyor) retain(ctx context.Context, seen sighting, entries [][]byte, endedAt time.Time) error {
	var expires time.Time
	keep := s.games.LogRetention()
	if keep > 0 {
		expires = endedAt.Add(keep)
		keep = max(time.Until(expires), time.Millisecond)
	}
	if expires.Sub(seen.expires).Abs() <= retentionSlack {
		return nil
	}
	kept := s.games.shelf.store
	for {
		held, err := kept.Holder(ctx, seen.id)
		if err == nil {
			err = keepLog(ctx, kept, seen.id, held, entries, keep)
		}
		if !errors.Is(err, store.ErrFenced) {
			return err
		}
	}
}

// enter lists the game of a settled log.
func (s surveyor) enter(ctx context.Context, id string, log []*stored.Event) error {
	if entry := s.replay(id, log); entry != nil {
		return s.put(ctx, entry)
	}
	return nil
}

func (s surveyor) put(ctx context.Context, entry *stored.Entry) error {
	if s.games.expired(entry) {
		return s.games.shelf.Remove(ctx, entry.GetId())
	}
	defer s.games.wakeMover()
	return s.games.putRedacted(ctx, s.games.shelf, Game{Entry: entry})
}

// replay returns the entry of a settled log, or nil if the game is not worth keeping or cannot be read here.
func (s surveyor) replay(id string, log []*stored.Event) *stored.Entry {
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil {
			s.Log.Warn("a finished game cannot be read, and is not listed", zap.String("game", id), zap.Error(err))
		}
	}()
	replayed, err := table.Load(s.Rules, id, log, 0, time.Time{})
	if err != nil || !worthKeeping(replayed.Summary()) {
		return nil
	}
	return entryOf(replayed.Summary(), settledIn(log))
}
