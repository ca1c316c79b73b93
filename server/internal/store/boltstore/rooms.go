package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
)

var (
	epochKey    = []byte("epoch")
	deadlineKey = []byte("deadline")
)

// roomLog is a room's bucket: its epoch, its deadline, and its entries under
// their positions. The bucket's sequence number is the log's length.
type roomLog struct {
	bucket *bolt.Bucket
	key    []byte
}

// Create implements store.Store.
func (s *Store) Create(ctx context.Context, room string, epoch uint32, entries [][]byte, keep time.Duration) error {
	return s.update(ctx, func(tx *bolt.Tx) error {
		if log, found := findRoom(tx, room); found {
			if log.epoch() != epoch || !log.holds(0, entries) {
				return store.ErrExists
			}
			return log.renew(keep)
		}
		key := keyOf(room)
		if err := deleteRoom(tx, key); err != nil {
			return err
		}
		bucket, err := tx.Bucket(roomsBucket).CreateBucket(key)
		if err != nil {
			return err
		}
		log := roomLog{bucket, key}
		if err := log.setEpoch(epoch); err != nil {
			return err
		}
		return log.extend(entries, keep)
	})
}

// Claim implements store.Store.
func (s *Store) Claim(ctx context.Context, room string, epoch uint32) ([][]byte, error) {
	var entries [][]byte
	err := s.update(ctx, func(tx *bolt.Tx) error {
		log, found := findRoom(tx, room)
		if !found {
			return store.ErrNotFound
		}
		entries = log.entries()
		return log.setEpoch(epoch)
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// Append implements store.Store.
func (s *Store) Append(ctx context.Context, room string, epoch uint32, position int, entries [][]byte, keep time.Duration) error {
	return s.update(ctx, func(tx *bolt.Tx) error {
		log, found := findRoom(tx, room)
		switch {
		case !found:
			return store.ErrNotFound
		case log.epoch() != epoch:
			return store.ErrFenced
		case log.length() == position:
			return log.extend(entries, keep)
		case log.holds(position, entries):
			return log.renew(keep)
		default:
			return store.ErrConflict
		}
	})
}

// Read implements store.Store.
func (s *Store) Read(ctx context.Context, room string) ([][]byte, error) {
	var entries [][]byte
	err := s.view(ctx, func(tx *bolt.Tx) error {
		log, found := findRoom(tx, room)
		if !found {
			return store.ErrNotFound
		}
		entries = log.entries()
		return nil
	})
	return entries, err
}

// findRoom overlooks a room that has expired but has not been swept.
func findRoom(tx *bolt.Tx, room string) (roomLog, bool) {
	key := keyOf(room)
	bucket := tx.Bucket(roomsBucket).Bucket(key)
	return roomLog{bucket, key}, bucket != nil && !deadline(bucket.Get(deadlineKey)).passed()
}

func deleteRoom(tx *bolt.Tx, key []byte) error {
	rooms := tx.Bucket(roomsBucket)
	bucket := rooms.Bucket(key)
	if bucket == nil {
		return nil
	}
	if err := unschedule(tx, bucket.Get(deadlineKey), roomKind, key); err != nil {
		return err
	}
	return rooms.DeleteBucket(key)
}

func (l roomLog) length() int {
	return int(l.bucket.Sequence())
}

func (l roomLog) epoch() uint32 {
	return binary.BigEndian.Uint32(l.bucket.Get(epochKey))
}

func (l roomLog) setEpoch(epoch uint32) error {
	return l.bucket.Put(epochKey, binary.BigEndian.AppendUint32(nil, epoch))
}

// entries returns copies, because bbolt's own slices end with the transaction.
func (l roomLog) entries() [][]byte {
	entries := make([][]byte, l.length())
	for i := range entries {
		entries[i] = append([]byte{}, l.bucket.Get(positionKey(i))...)
	}
	return entries
}

func (l roomLog) holds(position int, entries [][]byte) bool {
	if position < 0 || position > l.length()-len(entries) {
		return false
	}
	for i, entry := range entries {
		if !bytes.Equal(l.bucket.Get(positionKey(position+i)), entry) {
			return false
		}
	}
	return true
}

func (l roomLog) extend(entries [][]byte, keep time.Duration) error {
	length := l.length()
	for i, entry := range entries {
		if err := l.bucket.Put(positionKey(length+i), entry); err != nil {
			return err
		}
	}
	if err := l.bucket.SetSequence(uint64(length + len(entries))); err != nil {
		return err
	}
	return l.renew(keep)
}

func (l roomLog) renew(keep time.Duration) error {
	tx := l.bucket.Tx()
	if err := unschedule(tx, l.bucket.Get(deadlineKey), roomKind, l.key); err != nil {
		return err
	}
	until, err := schedule(tx, keep, roomKind, l.key)
	if err != nil {
		return err
	}
	return l.bucket.Put(deadlineKey, until)
}

func positionKey(position int) []byte {
	return binary.BigEndian.AppendUint32(nil, uint32(position))
}
