package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rollroom/rollroom/server/internal/backup"
	"github.com/rollroom/rollroom/server/internal/store"
)

type backupCommand struct {
	storeFlags
	File string `arg:"" help:"The file to write. It holds secrets, so only its owner can read it."`
}

// Run replaces the file only once the new backup is whole.
func (c *backupCommand) Run(ctx context.Context, std streams) error {
	return c.withExisting(ctx, func(s store.Store, _ store.Bus) error {
		draft, err := os.CreateTemp(filepath.Dir(c.File), ".rollroom-backup-*")
		if err != nil {
			return err
		}
		defer os.Remove(draft.Name())
		counts, err := backup.Write(ctx, s, draft)
		if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
			return err
		}
		if err := os.Rename(draft.Name(), c.File); err != nil {
			return err
		}
		_, err = fmt.Fprintf(std.out, "Saved %v.\n", counts)
		return err
	})
}

type restoreCommand struct {
	storeFlags
	Merge bool   `help:"Add to a store that is not empty. What it holds stays as it is."`
	File  string `arg:"" help:"A file written by the backup command, from either kind of store."`
}

// Run copies a backup into a store.
func (c *restoreCommand) Run(ctx context.Context, std streams) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.with(ctx, func(s store.Store, _ store.Bus) error {
		counts, err := backup.Restore(ctx, s, file, c.Merge)
		if errors.Is(err, backup.ErrNotEmpty) {
			return fmt.Errorf("%w: choose an empty one, or add to it with --merge", err)
		} else if err != nil {
			return fmt.Errorf("restore %s: %w", c.File, err)
		}
		_, err = fmt.Fprintf(std.out, "Restored %v.\n", counts)
		return err
	})
}
