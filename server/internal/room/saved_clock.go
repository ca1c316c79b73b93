package room

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const thinkingKept = 7 * 24 * time.Hour

// savedClock is the value beside a game's log that says how long its clock has run since the last event.
type savedClock struct {
	store store.Store
	log   *zap.Logger
	game  string
}

func (h *Hub) savedClock(game string) savedClock { return savedClock{h.store, h.log, game} }

func (c savedClock) key() string { return "thinking/" + c.game }

// write takes one call to the store if that still holds saved.
func (c savedClock) write(ctx context.Context, saved, next *stored.Thinking) error {
	old, oldErr := proto.Marshal(saved) // nil for nil
	value, err := proto.Marshal(next)
	if err := errors.Join(oldErr, err); err != nil {
		return err
	}
	if err := c.store.Swap(ctx, c.key(), old, value, thinkingKept); !errors.Is(err, store.ErrConflict) {
		return err
	}
	return store.Update(ctx, c.store, c.key(), thinkingKept, func(current []byte) ([]byte, error) {
		if found := new(stored.Thinking); proto.Unmarshal(current, found) == nil && gain(found, next) <= 0 {
			return current, nil
		}
		return value, nil
	})
}

// read returns nil if the store has no clock that can be read.
func (c savedClock) read(ctx context.Context) (*stored.Thinking, error) {
	value, err := c.store.Get(ctx, c.key())
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	saved := &stored.Thinking{}
	if err := proto.Unmarshal(value, saved); err != nil {
		c.log.Warn("a saved clock cannot be read, so its time is given back", zap.String("game", c.game), zap.Error(err))
		return nil, nil
	}
	return saved, nil
}
