package moderation

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/store"
)

// newID returns an id that is short enough to type.
func newID() string { return strings.ToLower(rand.Text()[:8]) }

// readList reads the message under a key into list. A missing one is empty.
func readList(ctx context.Context, s store.Store, key string, list proto.Message) error {
	value, err := s.Get(ctx, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return proto.Unmarshal(value, list)
}

// updateList reads into list, calls change and stores list, as often as it takes.
func updateList(ctx context.Context, s store.Store, key string, keep time.Duration, list proto.Message, change func() error) error {
	return store.Update(ctx, s, key, keep, func(old []byte) ([]byte, error) {
		if err := proto.Unmarshal(old, list); err != nil {
			return nil, err
		}
		if err := change(); err != nil || proto.Size(list) == 0 {
			return nil, err
		}
		return proto.Marshal(list)
	})
}
