package backup

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Save writes a backup to a file, which it replaces only once the new one is whole.
func Save(ctx context.Context, s Source, name string) (Counts, error) {
	if !replaceable(name) {
		return nil, errors.New("it exists and is not a backup; name a new file")
	}
	draft, err := os.CreateTemp(filepath.Dir(name), ".rollroom-backup-*")
	if err != nil {
		return nil, fmt.Errorf("cannot write in its folder: %w", errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	counts, err := Write(ctx, s, draft)
	if err == nil {
		err = refuseLoss(ctx, draft, name)
	}
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return nil, err
	}
	return counts, os.Rename(draft.Name(), name)
}

// refuseLoss refuses to replace a backup that has archived games, rooms or values with one that has none.
func refuseLoss(ctx context.Context, draft io.ReadSeeker, name string) error {
	next, err := Check(ctx, draft)
	if err != nil {
		return err
	}
	file, err := os.Open(name)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	earlier, _ := Check(ctx, file) // what a damaged one still holds counts too
	if next[store.GameKind] == 0 && earlier[store.GameKind] > 0 {
		return fmt.Errorf("it holds %d archived games, and this backup has none: give the --archive that has them, or name a new file", earlier[store.GameKind])
	}
	next[store.RoomKind] += next[store.GameKind] // every room may have moved to the archive
	for _, kind := range []store.Kind{store.RoomKind, store.ValueKind} {
		if next[kind] == 0 && earlier[kind] > 0 {
			return fmt.Errorf("it holds %v, but the store has no %ss: restore it if the store has lost its data, or name a new file", earlier, kind)
		}
	}
	return ctx.Err()
}

// replaceable allows a backup only at a path that is free, or holds an empty or a
// gzip file. A mistyped path then cannot destroy a device or the store's own file.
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
