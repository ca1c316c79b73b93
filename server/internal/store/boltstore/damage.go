package boltstore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"syscall"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

var errForeign = errors.New("it is not a Rollroom data file")

// DamageError says that a store's file is not as it was written.
type DamageError struct {
	path  string
	cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s is damaged (%v): stop any server on it and run `rollroom restore --data %q BACKUP`, "+
		"which sets it aside; with no backup, move it away to start empty", e.path, e.cause, filepath.Dir(e.path))
}

// examine reads all of a file and changes nothing. Opened for reading, bbolt
// takes a lock and touches only the two headers, so no damage can crash it.
func examine(path string) error {
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: lockWait, ReadOnly: true})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return err
	}
	if err != nil {
		if info, unknown := os.Stat(path); unknown == nil && info.Mode().IsRegular() && info.Size() == 0 {
			return &DamageError{path, errors.New("it is empty")}
		}
		if _, bySystem := errors.AsType[syscall.Errno](err); bySystem {
			return err
		}
		return &DamageError{path, err}
	}
	defer db.Close()
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := checkPages(file, db.Info().PageSize); err != nil {
		return &DamageError{path, err}
	}
	return db.View(func(tx *bolt.Tx) error {
		if blank(tx) { // the first release laid a file out in place, and may have been killed before it did
			return nil
		}
		if version := formatOf(tx); version < 1 {
			return &DamageError{path, errForeign}
		} else if version > formatVersion {
			return fmt.Errorf("it has format %d and this server reads up to format %d: run a newer Rollroom", version, formatVersion)
		}
		if err := checkContents(tx); err != nil {
			return &DamageError{path, err}
		}
		return nil
	})
}

// formatOf returns 0 for a file that names no format.
func formatOf(tx *bolt.Tx) (version int) {
	if meta := tx.Bucket(metaBucket); meta != nil {
		version, _ = strconv.Atoi(string(meta.Get(versionKey)))
	}
	return version
}

// guard runs a transaction. If the file is cut or overwritten while it is open,
// bbolt panics or reads unmapped memory: that call and all later ones fail instead.
func (s *Store) guard(transaction func() error) (err error) {
	if damage := s.damage.Load(); damage != nil {
		return damage
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = s.condemn(errors.New("a part of it can no longer be read"))
		default:
			err = s.condemn(fmt.Errorf("reading it failed: %v", fault))
		}
	}()
	return transaction()
}

func (s *Store) condemn(cause error) error {
	s.damage.CompareAndSwap(nil, &DamageError{s.db.Path(), cause})
	return s.damage.Load()
}
