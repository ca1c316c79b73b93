// Package boltstore keeps a store in one bbolt file, for a server that runs
// alone. A write is on the disk before it returns.
package boltstore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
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

	versionKey = []byte("version")
)

// Store is a store.Store in a file.
type Store struct {
	db      *bolt.DB
	writes  chan write
	closing <-chan struct{}
	stop    context.CancelFunc
	workers sync.WaitGroup
}

var _ store.Store = (*Store)(nil)

// Open opens the store in dir, creating both if need be. Only one process can
// have it open. In a synctest bubble, open and close it inside the bubble.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data directory: %w", err)
	}
	path := filepath.Join(dir, FileName)
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("another server is using %s: stop it, or choose another data directory", path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	if err := db.Update(prepare); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), db.Close())
	}

	ctx, stop := context.WithCancel(context.Background())
	s := &Store{db: db, writes: make(chan write), closing: ctx.Done(), stop: stop}
	s.workers.Go(s.commitWrites)
	s.workers.Go(func() { s.sweepRegularly(ctx) })
	return s, nil
}

// prepare lays out an empty file, and checks the format of any other.
func prepare(tx *bolt.Tx) error {
	if first, _ := tx.Cursor().First(); first != nil {
		return checkFormat(tx.Bucket(metaBucket))
	}
	for _, name := range [][]byte{metaBucket, roomsBucket, valuesBucket, indexesBucket, deadlinesBucket} {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(versionKey, []byte(strconv.Itoa(formatVersion)))
}

func checkFormat(meta *bolt.Bucket) error {
	errForeign := errors.New("it is not a Rollroom data file")
	if meta == nil {
		return errForeign
	}
	version, err := strconv.Atoi(string(meta.Get(versionKey)))
	if err != nil {
		return errForeign
	}
	if version > formatVersion {
		return fmt.Errorf("it has format %d and this server reads up to format %d: run a newer Rollroom", version, formatVersion)
	}
	return nil
}

// Ping implements store.Store.
func (s *Store) Ping(ctx context.Context) error {
	return s.view(ctx, func(*bolt.Tx) error { return nil })
}

// Close finishes the commit in progress and releases the file.
func (s *Store) Close() error {
	s.stop()
	s.workers.Wait()
	return s.db.Close()
}

func (s *Store) view(ctx context.Context, read func(*bolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.db.View(read)
}

// keyOf prefixes a name, because bbolt refuses an empty key.
func keyOf(name string) []byte {
	return []byte(":" + name)
}
