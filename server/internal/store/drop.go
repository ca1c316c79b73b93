package store

import (
	"context"
	"errors"
	"time"
)

// DropLog deletes a room's log, if it is there. It fences whichever node holds the
// room, and leaves the log a millisecond to live.
func DropLog(ctx context.Context, s Store, room string) error {
	held, err := s.Holder(ctx, room)
	free := LeaseOf(0, held.Epoch())
	var log [][]byte
	if err == nil {
		log, err = s.Claim(ctx, room, held, free)
	}
	if err == nil && len(log) > 0 { // as a retry of the last append, it adds nothing
		err = s.Append(ctx, room, free, len(log)-1, log[len(log)-1:], time.Millisecond)
	}
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
