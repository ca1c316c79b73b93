package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// loadsAtOnce makes a rush of loads finish one after another, and not time out together.
	loadsAtOnce  = 64
	loadPatience = 3 * time.Second
	reloadDelay  = 250 * time.Millisecond
	// maxRewind is the longest that a fault goes unnoticed while clocks are still saved.
	maxRewind = membership.Life + roundEvery
)

var errUnreadable = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.unreadable")

// load claims the room's log and replays it. Given an opening, it first tries
// to start the log with that.
func (r *room) load(opening []*stored.Event) (t Reducer, h hold, err error) {
	r.hub.loading <- struct{}{}
	defer func() { <-r.hub.loading }()
	ctx, cancel := context.WithTimeout(r.hub.ctx, loadPatience)
	defer cancel()
	defer func() {
		if err != nil {
			r.unlist(h)
		}
	}()
	if opening != nil {
		if t, h, err = r.create(ctx, opening); !errors.Is(err, store.ErrExists) {
			return t, h, err
		}
		r.unlist(h)
	}
	h, entries, err := r.claim(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return nil, h, text.ErrNoGame
	} else if err != nil {
		return nil, h, err
	}
	if t, err = r.replay(entries, h.lease.Epoch()); err != nil {
		r.log().Error("a stored game cannot be read", zap.Error(err))
		_ = r.release(ctx, h.lease) // a newer node may be able to read it
		return nil, h, whyUnreadable(err)
	}
	if err := r.recoverClocks(ctx, t); err != nil {
		r.doubt(h)
		return nil, hold{}, err
	}
	return t, h, nil
}

// beyondReach reports whether a load failed in a way that trying again will not mend.
func beyondReach(err error) bool {
	_, elsewhere := errors.AsType[ElsewhereError](err)
	return elsewhere || errors.Is(err, text.ErrNoGame) || errors.Is(err, errUnreadable) || errors.Is(err, games.ErrMissing)
}

// whyUnreadable returns what to tell a player about a log that did not replay.
func whyUnreadable(err error) error {
	if errors.Is(err, games.ErrMissing) {
		return games.ErrMissing
	}
	return errUnreadable
}

func (r *room) create(ctx context.Context, opening []*stored.Event) (Reducer, hold, error) {
	entries, err := encode(opening)
	if err != nil {
		return nil, hold{}, err
	}
	h, err := r.newHold(ctx)
	if err != nil {
		return nil, h, err
	}
	t, err := r.replay(entries, h.lease.Epoch())
	if err != nil {
		return nil, h, err
	}
	return t, h, r.hub.store.Create(ctx, r.id, h.lease, entries, t.Retention(nil))
}

func (r *room) replay(entries [][]byte, epoch uint32) (_ Reducer, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	events, err := Decode(entries)
	if err != nil {
		return nil, err
	}
	return Load(r.hub.options.Games, r.id, events, epoch, time.Now())
}

// install makes a freshly loaded table the room's own.
func (r *room) install(loaded Reducer, h hold) {
	r.bequest = cmp.Or(r.bequest, r.table)
	r.unlist(r.hold)
	r.table, r.hold, r.paused = loaded, h, false
	r.settling, r.thoughtAtPause, r.logSeenAt = nil, nil, time.Now()
	r.updateLocked(func(t Reducer, now time.Time) {
		for link := range r.links {
			t.Attend(link.player, link.presence, now)
		}
		t.SetAudience(r.spectators())
		// A mover who comes later has the cursor placed afresh, and brings its own focus.
		if earlier, ok := r.bequest.(*table.Table); ok && r.linked(moverOf(t.Scene(now))) {
			t.(*table.Table).Inherit(earlier)
		}
		r.bequest = nil
	})
	r.watchIdle()
}

func moverOf(scene *stage.Scene) string { return scene.Seat(scene.Table.GetMover()).Player }

// pause stops the room, tells its viewers, and reloads it as soon as it can.
// What the table holds is not trusted again.
func (r *room) pause(cause error, fields ...zap.Field) {
	began := r.soundAt
	if errors.Is(cause, errLapsed) { // a term outlasts the last sign of the store by this much
		began = began.Add(-membership.Life)
	}
	r.pauseSince(began, cause, fields...)
}

// pauseSince is pause for a fault that began at a known time, from which no clock is charged.
func (r *room) pauseSince(began time.Time, cause error, fields ...zap.Field) {
	if r.paused || r.closed {
		return
	}
	r.paused, r.thoughtAtPause = true, r.thinkingAt(began)
	r.hub.options.Metrics.Pauses.Inc()
	r.setAlarm(table.Alarm{})
	if !errors.Is(cause, errLapsed) { // the hub says that once for all rooms
		r.log().Error("room paused", append(fields, zap.Error(cause))...)
	}
	if r.scene != nil {
		r.scene = r.scene.Paused(began)
		r.show()
	}
	r.hub.spawn(r.reload)
}

func (r *room) reload() {
	var logged bool
	for wait.For(r.hub.ctx, reloadDelay+rand.N(reloadDelay)) && r.stillWanted() {
		if !r.hub.Healthy() {
			continue
		}
		loaded, h, err := r.load(nil)
		if err != nil && !beyondReach(err) {
			if !logged && r.hub.Healthy() && r.hub.ctx.Err() == nil {
				logged = true
				r.log().Warn("a paused room cannot be loaded yet", zap.Error(err))
			}
			continue
		}
		r.mu.Lock()
		switch {
		case r.closed:
		case err != nil:
			r.log().Warn("room given up", zap.Error(err))
			if !r.hub.draining.Load() { // else it stays listed, to be adopted
				r.unlist(r.hold)
			}
			r.close()
		default:
			r.install(loaded, h)
		}
		r.mu.Unlock()
		return
	}
}

// stillWanted waits out any commit, so that a reload sees all that it stored.
func (r *room) stillWanted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.awaitCommit()
	return !r.closed
}
