package room

import (
	"context"
	"errors"
	"maps"
	"slices"
)

// ReloadRoomsOf has each room in memory that names a player forget what it read of
// its log, so that it passes through Options.Redact again. Its viewers reconnect.
func (h *Hub) ReloadRoomsOf(ctx context.Context, player string) error {
	h.mu.Lock()
	rooms := slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()
	var failure error
	for _, r := range rooms {
		select {
		case <-r.first.done:
		case <-ctx.Done():
			return ctx.Err()
		}
		if held, closed := r.closeIfItNames(player); closed {
			failure = errors.Join(failure, h.reopen(ctx, r.id, held))
		}
	}
	return failure
}

func (r *room) closeIfItNames(player string) (_ hold, closed bool) {
	r.mu.Lock()
	defer r.unlock()
	if !slices.Contains(r.tenure.players, player) {
		return hold{}, false
	}
	if r.awaitCommit(); r.closed {
		return hold{}, false
	}
	r.close()
	return r.tenure.hold, true
}

// reopen loads a room at once, as it may have a clock or a result to see to.
// Failing that, it is tried again as any room in doubt is.
func (h *Hub) reopen(ctx context.Context, id string, earlier hold) error {
	if _, err := h.open(ctx, id, nil); err != nil && !beyondReach(err) {
		h.leases.doubt(id, earlier)
		return err
	}
	h.leases.unlist(id, earlier)
	return nil
}
