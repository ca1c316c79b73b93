package redisstore

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Create implements store.Store.
func (s *Store) Create(ctx context.Context, room string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	return s.write(ctx, writeScript, roomKey(room), withEntries(entries, "create", uint64(lease), 0, milliseconds(keep))...)
}

// Append implements store.Store.
func (s *Store) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return s.writeShared(ctx, writeScript, roomKey(room), withEntries(entries, "append", uint64(lease), position, milliseconds(keep))...)
}

func withEntries(entries [][]byte, header ...any) []any {
	args := append(make([]any, 0, len(header)+len(entries)), header...)
	for _, entry := range entries {
		args = append(args, entry)
	}
	return args
}

// Holder implements store.Store.
func (s *Store) Holder(ctx context.Context, room string) (store.Lease, error) {
	ctx, cancel := limited(ctx)
	defer cancel()
	lease, err := s.clientFor(ctx).LIndex(ctx, roomKey(room), 0).Uint64()
	if errors.Is(err, redis.Nil) {
		return 0, store.ErrNotFound
	}
	return store.Lease(lease), err
}

// Claim implements store.Store.
func (s *Store) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	wanted := strconv.FormatUint(uint64(next), 10)
	list, err := redis.NewCmdResult(s.run(ctx, claimScript, roomKey(room), uint64(held), wanted)).StringSlice()
	if len(list) > 0 && list[0] != wanted {
		return nil, store.ErrFenced
	}
	return logOf(list, err)
}

// Read implements store.Store.
func (s *Store) Read(ctx context.Context, room string) ([][]byte, error) {
	ctx, cancel := limited(ctx)
	defer cancel()
	return logOf(s.client.LRange(ctx, roomKey(room), 0, -1).Result())
}

// logOf drops the lease that heads a room's list. The two share a key so that
// neither can expire or be evicted without the other.
func logOf(list []string, err error) ([][]byte, error) {
	if err != nil {
		return nil, err
	}
	if len(list) == 0 {
		return nil, store.ErrNotFound
	}
	entries := make([][]byte, len(list)-1)
	for i, entry := range list[1:] {
		entries[i] = []byte(entry)
	}
	return entries, nil
}

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	ctx, cancel := limited(ctx)
	defer cancel()
	value, err := s.clientFor(ctx).Get(ctx, valueKey(key)).Result()
	if errors.Is(err, redis.Nil) {
		return nil, store.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return []byte(value), nil
}

// Swap implements store.Store.
func (s *Store) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	write := s.write
	if store.IsBulk(ctx) {
		write = s.writeShared
	}
	return write(ctx, swapScript, valueKey(key), old != nil, old, next != nil, next, milliseconds(keep))
}

// Rank implements store.Store.
func (s *Store) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return s.write(ctx, rankScript, indexKey(index), member, score, max(limit, 0))
}

// Unrank implements store.Store.
func (s *Store) Unrank(ctx context.Context, index, member string) error {
	ctx, cancel := limited(ctx)
	defer cancel()
	return s.clientFor(ctx).ZRem(ctx, indexKey(index), member).Err()
}

// Top implements store.Store.
func (s *Store) Top(ctx context.Context, index string, offset, count int) ([]store.Ranked, error) {
	if offset < 0 || count <= 0 {
		return nil, nil
	}
	ctx, cancel := limited(ctx)
	defer cancel()
	last := offset + min(count-1, math.MaxInt-offset)
	members, err := s.client.ZRevRangeWithScores(ctx, indexKey(index), int64(offset), int64(last)).Result()
	if err != nil {
		return nil, err
	}
	return ranked(members), nil
}

// Below implements store.Store.
func (s *Store) Below(ctx context.Context, index string, mark store.Ranked, count int) ([]store.Ranked, error) {
	if count <= 0 {
		return nil, nil
	}
	ctx, cancel := limited(ctx)
	defer cancel()
	score := strconv.FormatFloat(mark.Score, 'g', -1, 64)
	both := s.client.Pipeline()
	tied := both.ZRevRangeByScoreWithScores(ctx, indexKey(index), &redis.ZRangeBy{Max: score, Min: score})
	lower := both.ZRevRangeByScoreWithScores(ctx, indexKey(index), &redis.ZRangeBy{Max: "(" + score, Min: "-inf", Count: int64(count)})
	if _, err := both.Exec(ctx); err != nil {
		return nil, err
	}
	below := slices.DeleteFunc(ranked(append(tied.Val(), lower.Val()...)), func(r store.Ranked) bool { return r.Compare(mark) <= 0 })
	return below[:min(len(below), count)], nil
}

// Size implements store.Store.
func (s *Store) Size(ctx context.Context, index string) (int, error) {
	ctx, cancel := limited(ctx)
	defer cancel()
	size, err := s.client.ZCard(ctx, indexKey(index)).Result()
	return int(size), err
}

func ranked(members []redis.Z) []store.Ranked {
	top := make([]store.Ranked, len(members))
	for i, member := range members {
		top[i] = store.Ranked{Member: member.Member.(string), Score: member.Score}
	}
	return top
}
