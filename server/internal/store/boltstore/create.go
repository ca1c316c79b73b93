package boltstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// A new file is built as a draft, and gets its name only once it is whole. So a
// crash leaves no file, and a file that is short or empty has been damaged.
const draftPrefix = FileName + ".draft-"

// Fill passes the store in dir to fill. If its file is absent or damaged, fill gets
// a new store, which takes the file's place only if fill succeeds. A damaged
// file is then kept under the path returned.
func Fill(dir string, fill func(store.Store) error) (aside string, _ error) {
	path := filepath.Join(dir, FileName)
	if absent(path) {
		return "", create(path, fill)
	}
	s, err := Open(dir)
	if err == nil {
		return "", errors.Join(fill(s), s.Close())
	}
	if _, damaged := errors.AsType[*DamageError](err); !damaged {
		return "", err
	}
	aside = path + ".damaged-" + time.Now().UTC().Format("20060102-150405.000")
	err = withDraft(path, fill, func(draft string) error {
		if err := link(path, aside); err != nil {
			return fmt.Errorf("cannot set the damaged file aside: %w", err)
		}
		return os.Rename(draft, path)
	})
	if err != nil {
		return "", err
	}
	return aside, nil
}

func absent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// create makes a store. It fails with fs.ErrExist if another process is quicker.
func create(path string, fill func(store.Store) error) error {
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	return withDraft(path, fill, func(draft string) error { return link(draft, path) })
}

func makeFolder(dir string) error {
	parent := filepath.Dir(dir)
	if !absent(dir) || parent == dir {
		return nil
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return inheritOwner(func(user, group int) error { return os.Lchown(dir, user, group) }, parent)
}

// withDraft builds a store beside path, closes it, and passes its name to install.
func withDraft(path string, fill func(store.Store) error, install func(draft string) error) error {
	dir := filepath.Dir(path)
	file, err := os.CreateTemp(dir, draftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := inheritOwner(file.Chown, dir, path); err != nil {
		return errors.Join(err, file.Close())
	}
	s, err := start(file.Name(), func(string, int, fs.FileMode) (*os.File, error) { return file, nil })
	if err != nil {
		return err
	}
	if err := errors.Join(fill(s), s.Close()); err != nil {
		return err
	}
	if err := install(file.Name()); err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil {
		defer folder.Close()
		_ = folder.Sync() // for the new name to outlive a power cut; Windows cannot
	}
	return nil
}

// link gives a file a name that is free, or fails with fs.ErrExist. Where there
// are no hard links, as on a memory card, the file loses its old name.
func link(from, to string) error {
	if os.Link(from, to) == nil {
		return nil
	}
	if _, err := os.Lstat(to); err == nil {
		return &fs.PathError{Op: "create", Path: to, Err: fs.ErrExist}
	}
	return os.Rename(from, to)
}

// removeDrafts clears up after a crash. A draft that stays does no harm.
func removeDrafts(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix) {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
