package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Dump implements store.Store. It sees the store as of one moment.
func (s *Store) Dump(ctx context.Context, visit func(store.Item) error) error {
	return s.view(ctx, func(tx *bolt.Tx) error {
		for _, part := range []struct {
			bucket []byte
			read   func(*bolt.Tx, string) (store.Item, bool)
		}{{roomsBucket, roomItem}, {valuesBucket, valueItem}, {indexesBucket, indexItem}} {
			err := tx.Bucket(part.bucket).ForEach(func(key, _ []byte) error {
				if item, found := part.read(tx, string(key[1:])); found && ctx.Err() == nil {
					return visit(item)
				}
				return ctx.Err()
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func roomItem(tx *bolt.Tx, name string) (store.Item, bool) {
	log, found := findRoom(tx, name)
	return store.Item{Kind: store.RoomKind, Name: name, Log: log.entries(), Expires: deadline(log.bucket.Get(deadlineKey)).time()}, found
}

func valueItem(tx *bolt.Tx, name string) (store.Item, bool) {
	value, until := findValue(tx, keyOf(name)), deadline(tx.Bucket(valuesBucket).Get(keyOf(name)))
	return store.Item{Kind: store.ValueKind, Name: name, Value: bytes.Clone(value), Expires: until.time()}, value != nil
}

func indexItem(tx *bolt.Tx, name string) (store.Item, bool) {
	return store.Item{Kind: store.IndexKind, Name: name, Members: top(tx, name, 0, math.MaxInt)}, true
}

// time is zero for a deadline that never comes.
func (d deadline) time() time.Time {
	if millis := int64(binary.BigEndian.Uint64(d)); millis != math.MaxInt64 {
		return time.UnixMilli(millis)
	}
	return time.Time{}
}
