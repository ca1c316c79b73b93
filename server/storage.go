package server

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/postgres"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/stores"
)

// KeepForEver is the [Config.KeepGames] that lets no finished game expire.
const KeepForEver time.Duration = finished.ForEver

// storage is where a server keeps things.
type storage struct {
	store   store.Store
	bus     store.Bus         // nil unless other nodes can share the store
	archive *postgres.Archive // may be nil
}

// openStorage fails for the archive only if its URL is bad. A server starts and plays while PostgreSQL is down.
func openStorage(ctx context.Context, config Config, log *zap.Logger) (s storage, err error) {
	if s.store, s.bus, err = stores.Open(ctx, config.DataDir, config.RedisURL, log); err != nil || config.ArchiveURL == "" {
		return s, err
	}
	if s.archive, err = postgres.Open(config.ArchiveURL); err != nil {
		return storage{}, errors.Join(err, s.close())
	}
	if err := s.archive.Migrate(ctx); err != nil {
		log.Warn("the archive cannot be used yet; finished games will wait in the store", zap.Error(err))
	} else {
		log.Info("moving finished games to PostgreSQL")
	}
	return s, nil
}

func (s storage) finishedOptions(config Config) finished.Options {
	options := finished.Options{Keep: config.KeepGames, ConfirmedKeep: config.ConfirmKeepGames}
	if s.archive != nil {
		options.Archive = s.archive
	}
	return options
}

func (s storage) close() error {
	if s.archive != nil {
		s.archive.Close()
	}
	return s.store.Close()
}
