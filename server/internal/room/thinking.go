package room

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// saveThinkingAfter is how much of a clock may go unsaved before a round saves
	// it. That is every fourth round, so a kill gives back less than 5 s too much.
	saveThinkingAfter = 3200 * time.Millisecond
	// saveAnyThinking is the same for a room that is about to leave this node.
	saveAnyThinking = time.Millisecond
)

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
		err := r.hub.savedClock(r.id).write(ctx, saved, thinking)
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

// recoverClock tells a fresh load how long its clock had run before the outage.
func (r *room) recoverClock(ctx context.Context, loaded *tenure) error {
	if loaded.unstored(time.Now()).Thinking == nil {
		return nil
	}
	saved, err := r.hub.savedClock(r.id).read(ctx)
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
