package room

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// saveThinkingAfter is how much of a clock may go unsaved before a round saves
	// it. That is every fourth round, so a kill gives back less than 5 s too much.
	saveThinkingAfter = 3200 * time.Millisecond
	// saveAnyThinking is the same for a room that is about to leave this node.
	saveAnyThinking = time.Millisecond
	thinkingKept    = 7 * 24 * time.Hour
)

func thinkingKey(id string) string { return "thinking/" + id }

// StopClocks stops every clock and saves it. A node that has no other to hand its
// rooms to calls it before it closes its sockets, so that closing them is nobody's time.
func (h *Hub) StopClocks(ctx context.Context) {
	h.doChores(ctx, func(r *room) chore {
		r.stopClocks()
		return r.thinkingChore(saveAnyThinking)
	})
}

func (r *room) stopClocks() {
	if _, match := r.table.(*table.Table); match {
		r.updateLocked(func(t Reducer, now time.Time) { t.(*table.Table).StopClocks(now) })
	}
}

func (r *room) thinkingAt(at time.Time) *stored.Thinking {
	if t, ok := r.table.(*table.Table); ok {
		return t.Thinking(at)
	}
	return nil
}

// thinkingChore saves the running clock, if at least so much of it is unsaved.
func (r *room) thinkingChore(least time.Duration) chore {
	thinking, saved := r.thoughtAtPause, r.savedThinking
	if now := time.Now(); r.sound(now) {
		thinking = r.thinkingAt(now)
	}
	if gain(saved, thinking) < least {
		return nil
	}
	return func(ctx context.Context) error {
		err := r.writeThinking(ctx, saved, thinking)
		if err == nil {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.savedThinking = thinking
		}
		return err
	}
}

// gain returns how much more a load would charge with next than with saved.
func gain(saved, next *stored.Thinking) time.Duration {
	spent := int64(next.GetSpentMs())
	if saved.GetPosition() == next.GetPosition() && saved.GetUnixMs() == next.GetUnixMs() {
		spent -= int64(saved.GetSpentMs())
	}
	return time.Duration(spent) * time.Millisecond
}

// writeThinking takes one call to the store if that still holds saved.
func (r *room) writeThinking(ctx context.Context, saved, next *stored.Thinking) error {
	old, oldErr := proto.Marshal(saved) // nil for nil
	value, err := proto.Marshal(next)
	if err := errors.Join(oldErr, err); err != nil {
		return err
	}
	if err := r.hub.store.Swap(ctx, thinkingKey(r.id), old, value, thinkingKept); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return store.Update(ctx, r.hub.store, thinkingKey(r.id), thinkingKept, func(current []byte) ([]byte, error) {
		if found := new(stored.Thinking); proto.Unmarshal(current, found) == nil && gain(found, next) <= 0 {
			return current, nil
		}
		return value, nil
	})
}

// recoverClocks charges a loaded table with the thinking that was done before the outage.
func (r *room) recoverClocks(ctx context.Context, loaded Reducer) error {
	t, ok := loaded.(*table.Table)
	if !ok || t.Thinking(time.Now()) == nil {
		return nil
	}
	var saved *stored.Thinking
	switch value, err := r.hub.store.Get(ctx, thinkingKey(r.id)); {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return err
	default:
		saved = &stored.Thinking{}
		if err := proto.Unmarshal(value, saved); err != nil {
			r.log().Warn("a saved clock cannot be read, so its time is given back", zap.Error(err))
			saved = nil
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.savedThinking = saved
	if gain(r.thoughtAtPause, saved) > maxRewind { // the game has run on another node since the pause
		t.Recover(saved, r.thoughtAtPause)
	} else {
		t.Recover(r.thoughtAtPause, saved)
	}
	return nil
}
