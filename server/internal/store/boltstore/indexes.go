package boltstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/rollroom/rollroom/server/internal/store"
)

// An index's bucket holds two keys for each member: memberPrefix and its name,
// whose value is the score, and orderPrefix, the score and its name, which sort
// last and by rank. The bucket's sequence number counts the members.
const (
	memberPrefix = "m"
	orderPrefix  = "o"

	scoreSize = 8
	signBit   = 1 << 63
)

// nameKey holds a copy of the index's name, which shows damage to either. It
// sorts between the two kinds of key, where release 1 ignores it.
var nameKey = []byte("name")

// Rank implements store.Store.
func (s *Store) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	if math.IsNaN(score) {
		return errors.New("the score is not a number")
	}
	return s.change(ctx, indexPart, index, func(tx *bolt.Tx) error {
		bucket, err := tx.Bucket(indexesBucket).CreateBucketIfNotExists(keyOf(index))
		if err != nil {
			return err
		}
		if bucket.Get(nameKey) == nil {
			if err := bucket.Put(nameKey, keyOf(index)); err != nil {
				return err
			}
		}
		if err := removeMember(bucket, member); err != nil {
			return err
		}
		if err := addMember(bucket, member, encodeScore(score)); err != nil {
			return err
		}
		for int(bucket.Sequence()) > max(limit, 0) {
			lowest, _ := bucket.Cursor().Seek([]byte(orderPrefix))
			if err := removeMember(bucket, parseOrderKey(lowest).Member); err != nil {
				return err
			}
		}
		return dropIfEmpty(bucket, index)
	})
}

// Unrank implements store.Store.
func (s *Store) Unrank(ctx context.Context, index, member string) error {
	return s.change(ctx, indexPart, index, func(tx *bolt.Tx) error {
		bucket := tx.Bucket(indexesBucket).Bucket(keyOf(index))
		if bucket == nil || bucket.Get(memberKey(member)) == nil {
			return errNothingToDo
		}
		if err := removeMember(bucket, member); err != nil {
			return err
		}
		return dropIfEmpty(bucket, index)
	})
}

// Top implements store.Store.
func (s *Store) Top(ctx context.Context, index string, offset, count int) ([]store.Ranked, error) {
	var members []store.Ranked
	err := s.view(ctx, func(tx *bolt.Tx) error {
		members = top(tx, index, offset, count)
		return nil
	})
	return members, err
}

func top(tx *bolt.Tx, index string, offset, count int) (members []store.Ranked) {
	bucket := tx.Bucket(indexesBucket).Bucket(keyOf(index))
	if bucket == nil || offset < 0 {
		return nil
	}
	cursor := bucket.Cursor()
	key, _ := cursor.Last()
	for rank := 0; rank < int(bucket.Sequence()) && len(members) < count; rank++ {
		if rank >= offset {
			members = append(members, parseOrderKey(key))
		}
		key, _ = cursor.Prev()
	}
	return members
}

// Below implements store.Store.
func (s *Store) Below(ctx context.Context, index string, mark store.Ranked, count int) (members []store.Ranked, _ error) {
	err := s.view(ctx, func(tx *bolt.Tx) error {
		bucket := tx.Bucket(indexesBucket).Bucket(keyOf(index))
		if bucket == nil {
			return nil
		}
		cursor := bucket.Cursor()
		key, _ := cursor.Seek(orderKey(mark.Member, encodeScore(mark.Score)))
		if key == nil {
			key, _ = cursor.Last()
		} else {
			key, _ = cursor.Prev()
		}
		for ; bytes.HasPrefix(key, []byte(orderPrefix)) && len(members) < count; key, _ = cursor.Prev() {
			members = append(members, parseOrderKey(key))
		}
		return nil
	})
	return members, err
}

// Size implements store.Store.
func (s *Store) Size(ctx context.Context, index string) (size int, _ error) {
	err := s.view(ctx, func(tx *bolt.Tx) error {
		if bucket := tx.Bucket(indexesBucket).Bucket(keyOf(index)); bucket != nil {
			size = int(bucket.Sequence())
		}
		return nil
	})
	return size, err
}

func addMember(bucket *bolt.Bucket, member string, score []byte) error {
	return errors.Join(
		bucket.Put(memberKey(member), score),
		bucket.Put(orderKey(member, score), nil),
		bucket.SetSequence(bucket.Sequence()+1),
	)
}

func removeMember(bucket *bolt.Bucket, member string) error {
	score := bucket.Get(memberKey(member))
	if score == nil {
		return nil
	}
	return errors.Join(
		bucket.Delete(orderKey(member, score)),
		bucket.Delete(memberKey(member)),
		bucket.SetSequence(bucket.Sequence()-1),
	)
}

func dropIfEmpty(bucket *bolt.Bucket, index string) error {
	if bucket.Sequence() > 0 {
		return nil
	}
	return bucket.Tx().Bucket(indexesBucket).DeleteBucket(keyOf(index))
}

func memberKey(member string) []byte {
	return []byte(memberPrefix + member)
}

func orderKey(member string, score []byte) []byte {
	return slices.Concat([]byte(orderPrefix), score, []byte(member))
}

func parseOrderKey(key []byte) store.Ranked {
	key = key[len(orderPrefix):]
	return store.Ranked{Member: string(key[scoreSize:]), Score: decodeScore(key)}
}

// encodeScore returns bytes that sort as the numbers do.
func encodeScore(score float64) []byte {
	bits := math.Float64bits(score)
	if score < 0 {
		return binary.BigEndian.AppendUint64(nil, ^bits)
	}
	return binary.BigEndian.AppendUint64(nil, bits|signBit)
}

func decodeScore(encoded []byte) float64 {
	bits := binary.BigEndian.Uint64(encoded)
	if bits&signBit == 0 {
		return math.Float64frombits(^bits)
	}
	return math.Float64frombits(bits &^ signBit)
}
