// Package redisstore keeps a store in Redis: a single server, a Sentinel set or
// a Cluster. Several Rollroom servers can share it.
package redisstore

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/redis/go-redis/v9"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	// callLimit bounds a call with all its retries, if its context allows longer.
	callLimit = 3 * time.Second
	// openAttempts is how many calls may time out before Open gives up.
	openAttempts = 3
)

// Store is a store.Store in Redis.
type Store struct {
	client redis.UniversalClient
	// urgent has connections of its own, for heartbeats and packets.
	urgent redis.UniversalClient
	// bulk gathers concurrent calls into pipelines of client. Its swaps take the lanes instead.
	bulk     redis.UniversalClient
	lanes    lanes
	replicas int // that must have each write
}

var _ store.Store = (*Store)(nil)

// Open connects to the Redis at url, whose scheme is redis, redis+sentinel or
// redis+cluster, or the same with rediss for TLS. It logs a warning for each
// setting of Redis that can lose games. Its errors never hold a password.
//
// go-redis has one logger for the whole process, which Open points at log.
func Open(ctx context.Context, url string, log *zap.Logger) (*Store, error) {
	redis.SetLogger(clientLogger{log.Named("redis")})
	s, address, err := newStore(url)
	if err != nil {
		return nil, fmt.Errorf("bad Redis URL: %w", err)
	}
	if err := s.reach(ctx, log); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot connect to Redis at %s: %w", address, err), s.Close())
	}
	s.warnOfRisks(ctx, log)
	return s, nil
}

// reach tries again after a time-out: the first call also pays for loading
// certificates, and for each silent server that the URL names.
func (s *Store) reach(ctx context.Context, log *zap.Logger) error {
	for attempt := 1; ; attempt++ {
		err := s.Ping(ctx)
		failure, ofNetwork := errors.AsType[net.Error](err)
		if !ofNetwork || !failure.Timeout() || ctx.Err() != nil || attempt == openAttempts {
			return err
		}
		log.Warn("Redis has not answered in time; trying again", zap.Error(err))
	}
}

// Ping implements store.Store. In a Cluster, every primary must answer.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	return s.eachPrimary(ctx, func(ctx context.Context, primary *redis.Client) error {
		return primary.Ping(ctx).Err()
	})
}

// limited bounds a call by callLimit. It costs nothing if ctx ends sooner.
func limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= callLimit {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, callLimit)
}

func (s *Store) clientFor(ctx context.Context) redis.UniversalClient {
	switch {
	case store.IsUrgent(ctx):
		return s.urgent
	case store.IsBulk(ctx) && s.replicas == 0 && !s.sharded(): // one slow replica or shard would hold up a whole pipeline
		return s.bulk
	default:
		return s.client
	}
}

// Close implements store.Store.
func (s *Store) Close() error {
	return errors.Join(s.client.Close(), s.urgent.Close())
}

// warnOfRisks asks INFO, because managed services often forbid CONFIG.
func (s *Store) warnOfRisks(ctx context.Context, log *zap.Logger) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	err := s.eachPrimary(ctx, func(ctx context.Context, primary *redis.Client) error {
		info := primary.InfoMap(ctx)
		if info.Err() != nil {
			return info.Err()
		}
		node := zap.String("node", primary.Options().Addr)
		if info.Item("Persistence", "aof_enabled") == "0" {
			log.Warn("Redis has no append-only file, so a crash of Redis loses games: set appendonly yes", node)
		}
		if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" {
			log.Warn("Redis may evict games when its memory is full: set maxmemory-policy noeviction", node, zap.String("policy", policy))
		}
		return nil
	})
	if err != nil {
		log.Warn("cannot check the persistence and eviction settings of Redis", zap.Error(err))
	}
}

// clientLogger logs at debug level: go-redis reports every failed dial, and the
// calls that fail return the same error to someone who knows what it means.
type clientLogger struct {
	log *zap.Logger
}

func (l clientLogger) Printf(_ context.Context, format string, args ...any) {
	l.log.Sugar().Debugf(format, args...)
}
