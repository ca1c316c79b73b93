package redisstore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
)

// replicaPatience is shorter than the time-out of a read.
const replicaPatience = 500 * time.Millisecond

// run runs a script that writes one key. If the store waits for replicas, it
// fails unless enough of them have the write.
func (s *Store) run(ctx context.Context, script *redis.Script, key string, args ...any) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	client := s.client
	if store.IsUrgent(ctx) {
		client = s.urgent
	}
	if s.replicas == 0 {
		return script.Run(ctx, client, []string{key}, args...).Result()
	}
	cluster, sharded := client.(*redis.ClusterClient)
	if !sharded {
		return s.runAndWait(ctx, client, script, key, args)
	}
	primary, err := cluster.MasterForKey(ctx, key)
	var answer any
	if err == nil {
		answer, err = s.runAndWait(ctx, primary, script, key, args)
	}
	if err != nil {
		cluster.ReloadState(ctx) // the key may have a new primary
	}
	return answer, err
}

// runAndWait uses a pipeline, because WAIT covers only its own connection's writes.
func (s *Store) runAndWait(ctx context.Context, primary redis.Cmdable, script *redis.Script, key string, args []any) (any, error) {
	pipe := primary.Pipeline()
	answer := script.Eval(ctx, pipe, []string{key}, args...)
	// A retry may write nothing, and WAIT would then not wait for the first attempt.
	marker := pipe.Set(ctx, key+":wait", "", time.Second)
	copies := pipe.Do(ctx, "WAIT", s.replicas, replicaPatience.Milliseconds())
	_, _ = pipe.Exec(ctx) // each command has its own error
	count, err := copies.Int()
	if err = errors.Join(answer.Err(), marker.Err(), err); err == nil && count < s.replicas {
		err = fmt.Errorf("only %d of %d replicas have the write", count, s.replicas)
	}
	return answer.Val(), err
}
