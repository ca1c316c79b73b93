package boltstore

import (
	"bytes"
	"encoding/binary"
	"math"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
)

// A part is the bucket of one kind of item. read skips an item that is
// absent or has expired, and sound reports whether one is as it was written.
type part struct {
	kind   store.Kind
	bucket []byte
	read   func(tx *bolt.Tx, name string) (store.Item, bool)
	sound  func(tx *bolt.Tx, key []byte) bool
}

var (
	roomPart  = &part{store.RoomKind, roomsBucket, roomItem, soundRoom}
	valuePart = &part{store.ValueKind, valuesBucket, valueItem, soundValue}
	indexPart = &part{store.IndexKind, indexesBucket, indexItem, soundIndex}

	parts = []*part{roomPart, valuePart, indexPart}
)

func roomItem(tx *bolt.Tx, name string) (store.Item, bool) {
	log, found := findRoom(tx, name)
	if !found {
		return store.Item{}, false
	}
	return store.Item{Kind: store.RoomKind, Name: name, Log: log.entries(), Expires: deadline(log.bucket.Get(deadlineKey)).time()}, true
}

func valueItem(tx *bolt.Tx, name string) (store.Item, bool) {
	value := findValue(tx, keyOf(name))
	if value == nil {
		return store.Item{}, false
	}
	until := deadline(tx.Bucket(valuesBucket).Get(keyOf(name)))
	return store.Item{Kind: store.ValueKind, Name: name, Value: bytes.Clone(value), Expires: until.time()}, true
}

func indexItem(tx *bolt.Tx, name string) (store.Item, bool) {
	members := top(tx, name, 0, math.MaxInt)
	return store.Item{Kind: store.IndexKind, Name: name, Members: members}, len(members) > 0
}

// time is zero for a deadline that never comes.
func (d deadline) time() time.Time {
	if millis := int64(binary.BigEndian.Uint64(d)); millis != math.MaxInt64 {
		return time.UnixMilli(millis)
	}
	return time.Time{}
}
