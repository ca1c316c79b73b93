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
	leaseKey    = []byte("lease")
	deadlineKey = []byte("deadline")
)

const leaseSize = 8

// roomLog is a room's bucket: its lease, its deadline, and its entries under
// their positions. The bucket's sequence number is the log's length.
type roomLog struct {
	bucket *bolt.Bucket
	key    []byte
}

// Create implements store.Store.
func (s *Store) Create(ctx context.Context, room string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	return s.change(ctx, roomPart, room, func(tx *bolt.Tx) error {
		if log, found := findRoom(tx, room); found {
			if log.lease() != lease || !log.holds(0, entries) {
				return store.ErrExists
			}
			return log.renew(nil, keep)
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
		if err := log.setLease(lease); err != nil {
			return err
		}
		return log.extend(entries, keep)
	})
}

// Holder implements store.Store.
func (s *Store) Holder(ctx context.Context, room string) (store.Lease, error) {
	var lease store.Lease
	err := s.view(ctx, func(tx *bolt.Tx) error {
		log, found := findRoom(tx, room)
		if !found {
			return store.ErrNotFound
		}
		lease = log.lease()
		return nil
	})
	return lease, err
}

// Claim implements store.Store.
func (s *Store) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	var entries [][]byte
	err := s.update(ctx, func(tx *bolt.Tx) error {
		log, found := findRoom(tx, room)
		if !found {
			return store.ErrNotFound
		}
		if lease := log.lease(); lease != held && lease != next {
			return store.ErrFenced
		}
		entries = log.entries()
		return log.setLease(next)
	})
	if err != nil {
		return nil, err
	}
	return entries, nil
}

// Append implements store.Store.
func (s *Store) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return s.change(ctx, roomPart, room, func(tx *bolt.Tx) error {
		log, found := findRoom(tx, room)
		switch {
		case !found:
			return store.ErrNotFound
		case log.lease() != lease:
			return store.ErrFenced
		case log.length() == position:
			return log.extend(entries, keep)
		case log.holds(position, entries):
			return log.renew(nil, keep)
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

// findRoom treats a room that has expired, but has not been swept, as absent.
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

func (l roomLog) lease() store.Lease {
	return store.Lease(binary.BigEndian.Uint64(l.bucket.Get(leaseKey)))
}

func (l roomLog) setLease(lease store.Lease) error {
	return l.bucket.Put(leaseKey, binary.BigEndian.AppendUint64(nil, uint64(lease)))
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
	return l.renew(entries, keep)
}

// renew moves the deadline, and brings the checksum up to date with the entries just added.
func (l roomLog) renew(added [][]byte, keep time.Duration) error {
	tx, until := l.bucket.Tx(), deadline(l.bucket.Get(deadlineKey))
	sum := checksum(tx.Bucket(deadlinesBucket).Get(scheduleKey(until, roomKind, l.key)))
	if len(sum) == 0 {
		added = l.entries()
	}
	sum = sum.with(added...)
	if err := unschedule(tx, until, roomKind, l.key); err != nil {
		return err
	}
	until, err := schedule(tx, keep, roomKind, l.key, sum)
	if err != nil {
		return err
	}
	return l.bucket.Put(deadlineKey, until)
}

func positionKey(position int) []byte {
	return binary.BigEndian.AppendUint32(nil, uint32(position))
}
