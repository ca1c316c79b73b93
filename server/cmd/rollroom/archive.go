package main

import (
	"context"
	"fmt"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/postgres"
)

// archiveFlag lets a command reach the games that have left the store.
type archiveFlag struct {
	Archive string `placeholder:"URL" help:"The PostgreSQL database to which the server moves finished games, if any."`
}

// openArchive fails if there is an archive and it is away. No game expires under its options, as only the server knows how long they are kept.
func (f archiveFlag) openArchive(ctx context.Context) (_ finished.Options, done func(), _ error) {
	options := finished.Options{Keep: finished.ForEver}
	if f.Archive == "" {
		return options, func() {}, nil
	}
	archive, err := postgres.Open(f.Archive)
	if err != nil {
		return options, nil, err
	}
	if err := archive.Migrate(ctx); err != nil {
		archive.Close()
		return options, nil, fmt.Errorf("cannot use the archive: %w", err)
	}
	options.Archive = archive
	return options, archive.Close, nil
}
