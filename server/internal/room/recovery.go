package room

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

const (
	loadPatience = 3 * time.Second
	reloadDelay  = 250 * time.Millisecond
)

var errUnreadable = phrase.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "unreadable", "This server cannot read that game.")

// load claims the room's log under a new epoch and replays it. Given an
// opening, it first tries to start the log with that.
func (r *room) load(opening []*stored.Event) (_ *table.Table, epoch uint32, err error) {
	ctx, cancel := context.WithTimeout(r.hub.ctx, loadPatience)
	defer cancel()
	epoch = rand.Uint32() | 1 // never 0, which is a client that quoted nothing
	if opening != nil {
		if t, err := r.create(ctx, opening, epoch); !errors.Is(err, store.ErrExists) {
			return t, epoch, err
		}
	}
	entries, err := r.hub.store.Claim(ctx, r.id, epoch)
	if errors.Is(err, store.ErrNotFound) {
		return nil, 0, phrase.ErrNoGame
	} else if err != nil {
		return nil, 0, err
	}
	t, err := r.replay(entries, epoch)
	if err != nil {
		r.log().Error("a stored game cannot be read", zap.Error(err))
		return nil, 0, errUnreadable
	}
	return t, epoch, nil
}

func (r *room) create(ctx context.Context, opening []*stored.Event, epoch uint32) (*table.Table, error) {
	entries, err := encode(opening)
	if err != nil {
		return nil, err
	}
	t, err := r.replay(entries, epoch)
	if err != nil {
		return nil, err
	}
	return t, r.hub.store.Create(ctx, r.id, epoch, entries, t.Retention(nil))
}

func (r *room) replay(entries [][]byte, epoch uint32) (_ *table.Table, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	events, err := Decode(entries)
	if err != nil {
		return nil, err
	}
	return table.Load(r.id, events, epoch, time.Now())
}

// install makes a freshly loaded table the room's own.
func (r *room) install(loaded *table.Table, epoch uint32) {
	earlier := r.table
	r.table, r.epoch, r.paused = loaded, epoch, false
	r.updateLocked(func(t *table.Table, now time.Time) {
		for link := range r.links {
			t.Attend(link.device, link.presence, now)
		}
		t.SetAudience(r.spectators())
		if earlier != nil {
			t.Inherit(earlier)
		}
	})
	r.watchIdle()
}

// pause stops the room, tells its viewers, and reloads it as soon as it can.
// What the table holds is not trusted again.
func (r *room) pause(cause error, fields ...zap.Field) {
	if r.paused || r.closed {
		return
	}
	r.paused = true
	r.setAlarm(table.Alarm{})
	if !errors.Is(cause, errStoreDown) { // the hub says that once for all rooms
		r.log().Error("room paused", append(fields, zap.Error(cause))...)
	}
	if r.scene != nil {
		r.scene = r.scene.Paused(time.Now())
		r.show()
	}
	r.hub.spawn(r.reload)
}

func (r *room) reload() {
	for sleep(r.hub.ctx, reloadDelay+rand.N(reloadDelay)) && r.stillWanted() {
		if !r.hub.Healthy() {
			continue
		}
		loaded, epoch, err := r.load(nil)
		_, lost := errors.AsType[phrase.Refusal](err)
		if err != nil && !lost {
			continue
		}
		r.mu.Lock()
		switch {
		case r.closed:
		case lost:
			r.log().Error("room lost: the store no longer has a log that can be read")
			r.close()
		default:
			r.install(loaded, epoch)
		}
		r.mu.Unlock()
		return
	}
}

// stillWanted waits out any commit, so that a reload sees all that it stored.
func (r *room) stillWanted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.committing {
		r.committed.Wait()
	}
	return !r.closed
}
