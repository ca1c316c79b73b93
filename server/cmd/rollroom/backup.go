package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/backup"
)

type backupCommand struct {
	storeFlags
	archiveFlag
	File string `arg:"" help:"The file to write, or - for standard output. It holds secrets, so only its owner can read it."`
}

// Run writes a backup.
func (c *backupCommand) Run(ctx context.Context, std streams) error {
	games, closeArchive, err := c.openArchive(ctx)
	if err != nil {
		return err
	}
	defer closeArchive()
	return c.withSource(ctx, func(s backup.Source) error {
		if games.Archive != nil {
			s = withArchive{s, games.Archive}
		}
		var counts backup.Counts
		var err error
		report := std.out
		if c.File == "-" {
			report = std.err
			counts, err = backup.Write(ctx, s, std.out)
		} else {
			counts, err = backup.Save(ctx, s, c.File)
		}
		if err != nil {
			return fmt.Errorf("back up to %s: %w", c.File, err)
		}
		_, err = fmt.Fprintf(report, "Saved %v.\n", counts)
		return err
	})
}

// withArchive dumps a store and then its archive, so a game that moves meanwhile is in one or both.
type withArchive struct {
	store   backup.Source
	archive finished.Archive
}

// Dump implements backup.Source.
func (w withArchive) Dump(ctx context.Context, visit func(store.Item) error) error {
	if err := w.store.Dump(ctx, visit); err != nil {
		return err
	}
	return finished.Dump(ctx, w.archive, visit)
}

type restoreCommand struct {
	storeFlags
	archiveFlag
	Merge bool   `help:"Add to a store that is not empty. What it holds stays as it is."`
	File  string `arg:"" help:"A file written by the backup command, from either kind of store."`
}

// Run copies a backup into a store, which it does not touch unless the backup is whole.
func (c *restoreCommand) Run(ctx context.Context, std streams) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	held, err := backup.Check(ctx, file)
	if err != nil {
		return fmt.Errorf("restore %s: %w", c.File, err)
	}
	games, closeArchive, err := c.openArchive(ctx)
	if err != nil {
		return err
	}
	defer closeArchive()
	var counts backup.Counts
	aside, err := c.fill(ctx, func(s store.Store) (err error) {
		if counts, err = backup.Restore(ctx, s, file, c.Merge); errors.Is(err, backup.ErrNotEmpty) {
			return fmt.Errorf("%w: choose an empty one, or add to it with --merge", err)
		}
		if err == nil && held[store.GameKind] > 0 { // after the store, which says who has been deleted
			counts[store.GameKind], err = backup.RestoreGames(ctx, file, finished.New(s, games).Restore)
		}
		if err != nil {
			return fmt.Errorf("restore %s: %w", c.File, err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if aside != "" {
		fmt.Fprintf(std.out, "Set the damaged file aside as %s.\n", aside)
	}
	_, err = fmt.Fprintf(std.out, "Restored %v.\n", counts)
	return err
}
