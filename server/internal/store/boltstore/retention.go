package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	sweepInterval = time.Minute

	// sweepBatch bounds one transaction, so that games never wait long for it.
	sweepBatch = 128
)

// A deadline is a Unix time in milliseconds, big-endian so that it sorts.
type deadline []byte

const deadlineSize = 8

func (d deadline) passed() bool {
	return int64(binary.BigEndian.Uint64(d)) <= time.Now().UnixMilli()
}

// The deadlines bucket lists everything that can expire, soonest first. Each of
// its keys is a deadline, one of these kinds, and the key of the thing. Its
// value is the thing's checksum.
const (
	roomKind  = 'r'
	valueKind = 'v'
)

func scheduleKey(until deadline, kind byte, key []byte) []byte {
	return slices.Concat(until, []byte{kind}, key)
}

func schedule(tx *bolt.Tx, keep time.Duration, kind byte, key []byte, sum checksum) (deadline, error) {
	millis := int64(math.MaxInt64)
	if keep != 0 {
		millis = max(0, time.Now().Add(keep).UnixMilli())
	}
	until := binary.BigEndian.AppendUint64(nil, uint64(millis))
	return until, tx.Bucket(deadlinesBucket).Put(scheduleKey(until, kind, key), sum)
}

func unschedule(tx *bolt.Tx, until deadline, kind byte, key []byte) error {
	return tx.Bucket(deadlinesBucket).Delete(scheduleKey(until, kind, key))
}

// sweepRegularly frees the space of expired data. Readers already ignore that
// data, so a sweep that fails can wait for the next.
func (s *Store) sweepRegularly(ctx context.Context) {
	ticker := time.NewTicker(sweepInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.sweep(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (s *Store) sweep(ctx context.Context) {
	for more := true; more; {
		err := s.update(ctx, func(tx *bolt.Tx) error {
			due := expired(tx)
			more = len(due) == sweepBatch
			return deleteExpired(tx, due)
		})
		if err != nil {
			return
		}
	}
}

func expired(tx *bolt.Tx) [][]byte {
	var due [][]byte
	cursor := tx.Bucket(deadlinesBucket).Cursor()
	for item, _ := cursor.First(); item != nil && len(due) < sweepBatch; item, _ = cursor.Next() {
		if !deadline(item[:deadlineSize]).passed() {
			break
		}
		due = append(due, bytes.Clone(item))
	}
	return due
}

func deleteExpired(tx *bolt.Tx, due [][]byte) error {
	if len(due) == 0 {
		return errNothingToDo
	}
	for _, item := range due {
		remove := deleteValue
		if item[deadlineSize] == roomKind {
			remove = deleteRoom
		}
		if err := remove(tx, item[deadlineSize+1:]); err != nil {
			return err
		}
	}
	return nil
}
