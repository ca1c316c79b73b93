package boltstore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	bolt "go.etcd.io/bbolt"
)

// A checksum is the CRC-32C of a value, or of a log's entries in order. It is
// empty for an item that the first release was the last to write.
type checksum []byte

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksumOf(content ...[]byte) checksum { return checksum(nil).with(content...) }

func (c checksum) with(more ...[]byte) checksum {
	var sum uint32
	if len(c) > 0 {
		sum = binary.BigEndian.Uint32(c)
	}
	for _, content := range more {
		sum = crc32.Update(sum, castagnoli, content)
	}
	return binary.BigEndian.AppendUint32(nil, sum)
}

// checkContents finds damage inside pages whose structure is sound.
func checkContents(tx *bolt.Tx) error {
	for _, name := range buckets {
		if tx.Bucket(name) == nil {
			return fmt.Errorf("it has no %s", name)
		}
	}
	for _, p := range parts {
		if err := tx.Bucket(p.bucket).ForEach(func(key, _ []byte) error { return p.check(tx, key) }); err != nil {
			return err
		}
	}
	if countKeys(tx.Bucket(deadlinesBucket)) != countKeys(tx.Bucket(roomsBucket))+countKeys(tx.Bucket(valuesBucket)) {
		return errors.New("a room or a value is missing")
	}
	return nil
}

func (p *part) check(tx *bolt.Tx, key []byte) error {
	if key[0] != ':' || !p.sound(tx, key) {
		return fmt.Errorf("the %s %.40q is not as it was written", p.kind, key[1:])
	}
	return nil
}

func soundRoom(tx *bolt.Tx, key []byte) bool {
	bucket := tx.Bucket(roomsBucket).Bucket(key)
	if bucket == nil || len(bucket.Get(leaseKey)) != leaseSize {
		return false
	}
	var entries [][]byte
	cursor := bucket.Cursor()
	for position, entry := cursor.First(); bytes.Equal(position, positionKey(len(entries))); position, entry = cursor.Next() {
		entries = append(entries, entry)
	}
	return uint64(len(entries)) == bucket.Sequence() && scheduled(tx, bucket.Get(deadlineKey), roomKind, key, checksumOf(entries...))
}

func soundValue(tx *bolt.Tx, key []byte) bool {
	record := tx.Bucket(valuesBucket).Get(key)
	return len(record) >= deadlineSize && scheduled(tx, record[:deadlineSize], valueKind, key, checksumOf(record[deadlineSize:]))
}

// soundIndex needs no checksum, because an index holds its name and each score twice.
func soundIndex(tx *bolt.Tx, key []byte) bool {
	bucket := tx.Bucket(indexesBucket).Bucket(key)
	if bucket == nil {
		return false
	}
	var members uint64
	cursor := bucket.Cursor()
	for member, score := cursor.First(); bytes.HasPrefix(member, []byte(memberPrefix)); member, score = cursor.Next() {
		if _, ordered := lookUp(bucket, orderKey(string(member[len(memberPrefix):]), score)); !ordered || len(score) != scoreSize {
			return false
		}
		members++
	}
	keys := 2 * members
	if bytes.Equal(bucket.Get(nameKey), key) {
		keys++
	}
	return members == bucket.Sequence() && keys == countKeys(bucket)
}

// scheduled reports whether the deadlines list an item, with this checksum or none.
func scheduled(tx *bolt.Tx, until deadline, kind byte, key []byte, sum checksum) bool {
	recorded, found := lookUp(tx.Bucket(deadlinesBucket), scheduleKey(until, kind, key))
	return found && (len(recorded) == 0 || bytes.Equal(recorded, sum))
}

// lookUp tells an empty value from an absent one.
func lookUp(bucket *bolt.Bucket, key []byte) (value []byte, found bool) {
	at, value := bucket.Cursor().Seek(key)
	return value, bytes.Equal(at, key)
}

func countKeys(bucket *bolt.Bucket) (count uint64) {
	cursor := bucket.Cursor()
	for key, _ := cursor.First(); key != nil; key, _ = cursor.Next() {
		count++
	}
	return count
}
