// Package stores opens whichever store an operator has chosen.
package stores

import (
	"context"
	"errors"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/redisstore"
)

// Open opens the embedded store in dataDir, or Redis. Only Redis has a bus.
// While the embedded store is open, other processes can read it with Dial.
func Open(ctx context.Context, dataDir, redisURL string, log *zap.Logger) (store.Store, store.Bus, error) {
	if (dataDir == "") == (redisURL == "") {
		return nil, nil, errors.New("a server needs either a data folder or a Redis URL")
	}
	if redisURL == "" {
		s, err := boltstore.Open(dataDir)
		if err != nil {
			return nil, nil, err
		}
		return offerDumps(s, dataDir, log), nil, nil
	}
	s, err := redisstore.Open(ctx, redisURL, log)
	return s, s, err
}
