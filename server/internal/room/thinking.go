package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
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
// rooms to calls it before it closes its sockets, so that no player is charged for the time that takes.
func (h *Hub) StopClocks(ctx context.Context) {
	h.doChores(ctx, func(r *room) chore {
		r.tell(reducer.Stopping{})
		return r.thinkingChore(saveAnyThinking)
	})
}

// thinkingChore saves the running clock, if at least so much of it is unsaved.
func (r *room) thinkingChore(least time.Duration) chore {
	if r.audience.latest.scene == nil || r.audience.latest.scene.Setup.GetTimeControl() == nil { // spares the reducer a call each round
		return nil
	}
	thinking, saved := r.carried.atPause, r.carried.saved
	if now := time.Now(); r.sound(now) {
		thinking = r.tenure.unstored(now).Thinking
	}
	if gain(saved, thinking) < least {
		return nil
	}
	return func(ctx context.Context) error {
		err := r.writeThinking(ctx, saved, thinking)
		if err == nil {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.carried.saved = thinking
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

// recoverClock tells a fresh load how long its clock had run before the outage.
func (r *room) recoverClock(ctx context.Context, loaded *tenure) error {
	if loaded.unstored(time.Now()).Thinking == nil {
		return nil
	}
	saved, err := r.readThinking(ctx)
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.carried.saved = saved
	records := reducer.Interrupted{r.carried.atPause, saved}
	if gain(r.carried.atPause, saved) > maxRewind { // the game has run on another node since the pause
		slices.Reverse(records)
	}
	_, err = loaded.reducer.Hear(records, time.Now())
	return err
}

// readThinking returns nil if the store has no clock that can be read.
func (r *room) readThinking(ctx context.Context) (*stored.Thinking, error) {
	value, err := r.hub.store.Get(ctx, thinkingKey(r.id))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	saved := &stored.Thinking{}
	if err := proto.Unmarshal(value, saved); err != nil {
		r.log().Warn("a saved clock cannot be read, so its time is given back", zap.Error(err))
		return nil, nil
	}
	return saved, nil
}
