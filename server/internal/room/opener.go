package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// loadsAtOnce makes a rush of loads finish one after another, and not time out together.
const loadsAtOnce = 64

var errUnreadable = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.unreadable")

// opener turns a room's log into a reducer that this node may run.
type opener struct {
	store   store.Store
	leases  *leases
	load    reducer.Load
	redact  func(context.Context, []*stored.Event) error     // may be nil
	restore func(context.Context, string, store.Lease) error // may be nil
	log     *zap.Logger
	places  chan struct{} // one for each room that may load at once
}

// origin is what a load tries first. The zero value only claims the log.
type origin struct {
	opening []*stored.Event // to start the log with
	parcel  *Parcel         // to carry on from
}

// open claims a room's log and replays it.
func (o *opener) open(ctx context.Context, id string, from origin) (*tenure, error) {
	switch {
	case from.opening != nil:
		if t, err := o.create(ctx, id, from.opening); !errors.Is(err, store.ErrExists) {
			return t, err
		}
	case from.parcel != nil:
		if t, err := o.take(ctx, from.parcel); !errors.Is(err, store.ErrFenced) {
			return t, err
		}
	}
	h, entries, err := o.leases.claim(ctx, id)
	if errors.Is(err, store.ErrNotFound) && o.restore != nil {
		if err = o.restore(ctx, id, store.LeaseOf(o.leases.members.Self(), 0)); err == nil {
			h, entries, err = o.leases.claim(ctx, id)
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, errors.Join(err, text.ErrNoGame) // a refusal from restore comes first, and is the one shown
	} else if err != nil {
		return nil, err
	}
	return o.read(ctx, id, entries, h)
}

// take replaces the lease of a living node, which has offered it. A handover that does not
// fit the log leaves a load like any other, whose new epoch makes the viewers reconnect.
func (o *opener) take(ctx context.Context, parcel *Parcel) (*tenure, error) {
	h, entries, err := o.leases.replace(ctx, parcel.Room, parcel.Lease, true)
	if err != nil {
		return nil, err
	}
	t, err := o.read(ctx, parcel.Room, entries, h)
	if err == nil {
		t.carryOn(parcel.Handover)
	}
	return t, err
}

// read replays a log that this node has just claimed.
func (o *opener) read(ctx context.Context, id string, entries [][]byte, h hold) (*tenure, error) {
	events, err := Decode(entries)
	if err == nil && o.redact != nil {
		if err = o.redact(ctx, events); errors.Is(err, text.ErrNoGame) {
			o.giveUp(ctx, id, h)
			return nil, err
		} else if err != nil {
			o.leases.doubt(id, h)
			return nil, err
		}
	}
	var t *tenure
	if err == nil {
		t, err = o.replay(id, events, h)
	}
	if err != nil {
		o.log.Error("a stored game cannot be read", zap.String("game", id), zap.Error(err))
		o.giveUp(ctx, id, h) // a newer node may be able to read it
		return nil, whyUnreadable(err)
	}
	return t, nil
}

func (o *opener) giveUp(ctx context.Context, id string, h hold) {
	_ = o.leases.release(ctx, id, h.lease)
	o.leases.unlist(id, h)
}

func (o *opener) create(ctx context.Context, id string, opening []*stored.Event) (t *tenure, err error) {
	entries, err := Encode(opening)
	if err != nil {
		return nil, err
	}
	events, err := Decode(entries) // a copy, which the caller cannot change
	if err != nil {
		return nil, err
	}
	h, err := o.leases.newHold(ctx, id)
	if err == nil {
		t, err = o.replay(id, events, h)
	}
	if err != nil {
		o.leases.unlist(id, h)
		return nil, err
	}
	switch err = o.store.Create(ctx, id, h.lease, entries, t.reducer.Retention(nil)); {
	case err == nil:
		t.created = true
		return t, nil
	case errors.Is(err, store.ErrExists):
		o.leases.unlist(id, h)
	default:
		o.leases.doubt(id, h)
	}
	return nil, err
}

func (o *opener) replay(id string, events []*stored.Event, h hold) (_ *tenure, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	loaded, err := o.load(id, events, h.lease.Epoch(), time.Now())
	return &tenure{reducer: loaded, hold: h, position: len(events), players: stored.PlayersIn(events)}, err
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
