package tournament

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Freshness is how long a node keeps a snapshot that it has not changed itself.
const Freshness = 500 * time.Millisecond

const (
	format = 1
	// A tournament leaves a node's memory once nobody has asked about it for idleAfter.
	idleAfter = time.Minute
)

// ledger reads and writes tournaments, once for all who ask on this node at a time.
type ledger struct {
	store store.Store
	keep  time.Duration

	mu      sync.Mutex
	folios  map[string]*folio
	sweptAt time.Time
}

// folio is what a node holds of one tournament.
type folio struct {
	usedAt  time.Time // guarded by the ledger
	reading shared[reading]
	batch   batch
	airing  atomic.Pointer[airing]
}

// reading is a snapshot with the value that it was made from.
type reading struct {
	value    []byte
	snapshot *standings.Snapshot
}

func newLedger(s store.Store, keep time.Duration) *ledger {
	return &ledger{store: s, keep: keep, folios: map[string]*folio{}}
}

func key(id string) string { return "tournament/" + id }

func (l *ledger) folio(id string) *folio {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.sweptAt) > idleAfter {
		l.sweptAt = now
		maps.DeleteFunc(l.folios, func(_ string, f *folio) bool { return now.Sub(f.usedAt) > idleAfter })
	}
	if l.folios[id] == nil {
		l.folios[id] = &folio{}
	}
	l.folios[id].usedAt = now
	return l.folios[id]
}

func (l *ledger) drop(id string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.folios, id)
}

func (l *ledger) create(ctx context.Context, t *stored.Tournament) error {
	value, err := proto.Marshal(t)
	if err != nil {
		return err
	}
	return l.store.Swap(ctx, key(t.GetHead().GetId()), nil, value, 0)
}

// read decodes and ranks a tournament only if it has changed.
func (l *ledger) read(ctx context.Context, id string) (*standings.Snapshot, error) {
	current, err := l.folio(id).reading.get(ctx, Freshness, func(last reading) (reading, error) {
		value, err := l.store.Get(ctx, key(id))
		if err != nil || bytes.Equal(value, last.value) {
			return last, err
		}
		t, err := decode(value)
		if err == nil && t.GetSettled() {
			err = l.redact(ctx, t)
		}
		return reading{value, standings.Of(t)}, err
	})
	if errors.Is(err, store.ErrNotFound) {
		l.drop(id)
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return current.snapshot, nil
}

// redact hides the players who were deleted after their profiles had ceased to list the tournament.
func (l *ledger) redact(ctx context.Context, t *stored.Tournament) error {
	var entries []*stored.Entry
	for _, entrant := range t.GetEntrants() {
		entries = append(entries, &stored.Entry{White: &stored.Occupant{Device: entrant.GetPlayer()}, UnixMs: t.GetHead().GetEndedUnixMs()})
	}
	_, err := player.TombstonesIn(l.store).RedactEntries(ctx, entries)
	for i, entrant := range t.GetEntrants() {
		if entries[i].GetWhite().Player() != entrant.GetPlayer() {
			rules.Erase(t, entrant.GetPlayer())
		}
	}
	return err
}

// readLatest is read for one who cannot do with an older snapshot.
func (l *ledger) readLatest(ctx context.Context, id string) (*standings.Snapshot, error) {
	l.folio(id).reading.expire()
	return l.read(ctx, id)
}

// change stores a change together with the others that wait, and returns the outcome, which
// is shared. apply may run more than once, and must change nothing if it returns an error.
func (l *ledger) change(ctx context.Context, id string, apply func(*stored.Tournament) error) (*stored.Tournament, error) {
	f := l.folio(id)
	return f.batch.do(ctx, apply, func(ctx context.Context, applyAll func(*stored.Tournament)) (*stored.Tournament, error) {
		defer f.reading.expire()
		return l.write(ctx, id, applyAll)
	})
}

// write is store.Update, but for a retention that depends on the value.
func (l *ledger) write(ctx context.Context, id string, apply func(*stored.Tournament)) (*stored.Tournament, error) {
	for ctx.Err() == nil {
		old, err := l.store.Get(ctx, key(id))
		if errors.Is(err, store.ErrNotFound) {
			return nil, ErrNotFound
		} else if err != nil {
			return nil, err
		}
		t, err := decode(old)
		if err != nil {
			return nil, err
		}
		apply(t)
		if next, err := proto.Marshal(t); err != nil || bytes.Equal(old, next) {
			return t, err
		}
		t.Revision++
		next, err := proto.Marshal(t)
		if err != nil {
			return nil, err
		}
		if err := l.store.Swap(ctx, key(id), old, next, l.retention(t)); !errors.Is(err, store.ErrConflict) {
			return t, err
		}
	}
	return nil, ctx.Err()
}

// retention keeps a result for as long as its last game.
func (l *ledger) retention(t *stored.Tournament) time.Duration {
	if l.keep == 0 || !t.GetSettled() {
		return 0
	}
	return max(time.Until(time.UnixMilli(t.GetHead().GetEndedUnixMs()).Add(l.keep)), time.Minute)
}

func decode(value []byte) (*stored.Tournament, error) {
	t := &stored.Tournament{}
	if err := proto.Unmarshal(value, t); err != nil {
		return nil, fmt.Errorf("read a tournament: %w", err)
	}
	if t.GetFormat() > format {
		return nil, fmt.Errorf("a tournament has format %d, and this release reads up to %d", t.GetFormat(), format)
	}
	return t, nil
}
