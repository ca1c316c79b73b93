// Package boltstore keeps a store in one bbolt file, for a server that runs
// alone. A write is on the disk before it returns.
package boltstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/rollroom/rollroom/server/internal/store"
)

// FileName is the name of the store's file in its directory.
const FileName = "rollroom.db"

const (
	formatVersion = 1

	// lockWait lets a server that was just stopped release the file.
	lockWait = time.Second
)

var (
	metaBucket      = []byte("meta")
	roomsBucket     = []byte("rooms")
	valuesBucket    = []byte("values")
	indexesBucket   = []byte("indexes")
	deadlinesBucket = []byte("deadlines")

	buckets = [][]byte{metaBucket, roomsBucket, valuesBucket, indexesBucket, deadlinesBucket}

	versionKey = []byte("version")
)

// Store is a store.Store in a file.
type Store struct {
	db      *bolt.DB
	writes  chan write
	closing <-chan struct{}
	stop    context.CancelFunc
	workers sync.WaitGroup

	// committing is held for each commit, and guards snapshots.
	committing sync.Mutex
	snapshots  []*snapshot

	unwritable atomic.Bool
	damage     atomic.Pointer[DamageError]
}

var _ store.Store = (*Store)(nil)

// Open opens the store in dir, creating both if need be. It reads the whole
// file first, and returns a DamageError unless it is sound. Only one process can
// have it open. In a synctest bubble, open and close it inside the bubble.
func Open(dir string) (*Store, error) {
	path := filepath.Join(dir, FileName)
	if absent(path) {
		if err := create(path, func(store.Store) error { return nil }); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fmt.Errorf("cannot create %s: %w", path, err)
		}
	}
	if err := examine(path); err != nil {
		return nil, explain(path, err)
	}
	s, err := start(path, os.OpenFile)
	if err != nil {
		return nil, explain(path, err)
	}
	removeDrafts(dir)
	return s, nil
}

func explain(path string, err error) error {
	if _, damaged := errors.AsType[*DamageError](err); damaged {
		return err
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return fmt.Errorf("another server is using %s: stop it, or choose another data directory", path)
	}
	return fmt.Errorf("cannot open %s: %w", path, err)
}

// start runs a store on a file that is sound or new.
func start(path string, openFile func(string, int, fs.FileMode) (*os.File, error)) (*Store, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType, OpenFile: openFile})
	if err != nil {
		return nil, err
	}
	if err := db.Update(layOut); err != nil && !errors.Is(err, errNothingToDo) {
		return nil, errors.Join(err, db.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{db: db, writes: make(chan write), closing: ctx.Done(), stop: stop}
	s.workers.Go(s.commitWrites)
	s.workers.Go(func() { s.sweepRegularly(ctx) })
	return s, nil
}

func layOut(tx *bolt.Tx) error {
	if !blank(tx) {
		return errNothingToDo
	}
	for _, name := range buckets {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(versionKey, []byte(strconv.Itoa(formatVersion)))
}

func blank(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return first == nil
}

// Close finishes the commit in progress and releases the file. A file that was
// damaged while open is held until the process ends: bbolt may have kept its locks.
func (s *Store) Close() error {
	s.stop()
	s.workers.Wait()
	if damage := s.damage.Load(); damage != nil {
		return damage
	}
	return s.db.Close()
}

func (s *Store) view(ctx context.Context, read func(*bolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.guard(func() error { return s.db.View(read) })
}

// keyOf prefixes a name, because bbolt refuses an empty key.
func keyOf(name string) []byte {
	return []byte(":" + name)
}
