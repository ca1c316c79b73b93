package main

import (
	"compress/gzip"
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
	File string `arg:"" help:"The file to write, or - for standard output. It holds secrets, so only its owner can read it."`
}

// Run writes a backup.
func (c *backupCommand) Run(ctx context.Context, std streams) error {
	return c.withExisting(ctx, func(s store.Store, _ store.Bus) error {
		var counts backup.Counts
		var err error
		report := std.out
		if c.File == "-" {
			report = std.err
			counts, err = backup.Write(ctx, s, std.out)
		} else {
			counts, err = c.save(ctx, s)
		}
		if err != nil {
			return fmt.Errorf("back up to %s: %w", c.File, err)
		}
		_, err = fmt.Fprintf(report, "Saved %v.\n", counts)
		return err
	})
}

// save replaces the file only once the new backup is whole.
func (c *backupCommand) save(ctx context.Context, s store.Store) (backup.Counts, error) {
	if !replaceable(c.File) {
		return nil, errors.New("it exists and is not a backup; name a new file")
	}
	draft, err := os.CreateTemp(filepath.Dir(c.File), ".rollroom-backup-*")
	if err != nil {
		return nil, fmt.Errorf("cannot write in its folder: %w", errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	counts, err := backup.Write(ctx, s, draft)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return nil, err
	}
	return counts, os.Rename(draft.Name(), c.File)
}

// replaceable keeps a slip from destroying a device, or the store's own file:
// only nothing, an empty file or a gzip file gives way to a backup.
func replaceable(name string) bool {
	info, err := os.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return err != nil
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = gzip.NewReader(file)
	return err == nil || info.Size() == 0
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
