package server

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/postgres"
)

// KeepForEver is the [Config.KeepGames] that lets no finished game expire.
const KeepForEver time.Duration = finished.ForEver

// openArchive fails only for a bad URL. A server starts and plays while PostgreSQL is down.
func (s *Server) openArchive(ctx context.Context) (err error) {
	if s.config.ArchiveURL == "" {
		return nil
	}
	if s.archive, err = postgres.Open(s.config.ArchiveURL); err != nil {
		return err
	}
	if err := s.archive.Migrate(ctx); err != nil {
		s.log.Warn("the archive cannot be used yet; finished games will wait in the store", zap.Error(err))
	} else {
		s.log.Info("moving finished games to PostgreSQL")
	}
	return nil
}

func (s *Server) finishedOptions() finished.Options {
	options := finished.Options{Keep: s.config.KeepGames, ConfirmedKeep: s.config.ConfirmKeepGames}
	if s.archive != nil {
		options.Archive = s.archive
	}
	return options
}

// closeStorage closes the archive, if there is one, and the store.
func (s *Server) closeStorage() error {
	if s.archive != nil {
		s.archive.Close()
	}
	return s.store.Close()
}
