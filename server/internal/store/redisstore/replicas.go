package redisstore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// replicaPatience is shorter than the time-out of a read.
	replicaPatience = 500 * time.Millisecond

	maxRedirections = 3
)

var errFewReplicas = errors.New("the write does not count yet")

// run runs a script that writes one key. If the store waits for replicas, it
// fails unless enough of them have the write.
func (s *Store) run(ctx context.Context, script *redis.Script, key string, args ...any) (any, error) {
	ctx, cancel := limited(ctx)
	defer cancel()
	client := s.clientFor(ctx)
	if s.replicas == 0 {
		return script.Run(ctx, client, []string{key}, args...).Result()
	}
	write := waitedWrite{script, key, args, s.replicas}
	if cluster, sharded := client.(*redis.ClusterClient); sharded {
		return write.runInCluster(ctx, cluster)
	}
	return write.runOn(ctx, client.Pipeline())
}

// waitedWrite is a script, followed by a wait for replicas.
type waitedWrite struct {
	script   *redis.Script
	key      string
	args     []any
	replicas int
}

// runInCluster follows redirections itself, because go-redis would send WAIT to any primary.
func (w waitedWrite) runInCluster(ctx context.Context, cluster *redis.ClusterClient) (answer any, _ error) {
	primary, err := cluster.MasterForKey(ctx, w.key)
	for redirections, asking := 0, false; err == nil; redirections++ {
		pipe := primary.Pipeline()
		if asking {
			pipe.Do(ctx, "ASKING")
		}
		answer, err = w.runOn(ctx, pipe)
		address, moved := redis.IsMovedError(err)
		if asking = false; !moved {
			address, asking = redis.IsAskError(err)
		}
		if !moved && !asking || redirections == maxRedirections {
			break
		}
		primary, err = primaryAt(ctx, cluster, address)
	}
	return answer, err
}

// runOn takes a pipeline, because WAIT covers only its own connection's writes.
func (w waitedWrite) runOn(ctx context.Context, pipe redis.Pipeliner) (any, error) {
	answer := w.script.Eval(ctx, pipe, []string{w.key}, w.args...)
	err := execAndWait(ctx, pipe, w.key, w.replicas)
	if answer.Err() != nil {
		return nil, answer.Err()
	}
	return answer.Val(), err
}

// execAndWait sends a pipeline that writes key, and reports whether enough replicas have all of it.
func execAndWait(ctx context.Context, pipe redis.Pipeliner, key string, replicas int) error {
	marker := mark(ctx, pipe, key)
	copies := pipe.Do(ctx, "WAIT", replicas, replicaPatience.Milliseconds())
	_, _ = pipe.Exec(ctx)                                   // each command has its own error
	if err := marker.Err(); err != nil && !redirects(err) { // a slot on the move takes no new key
		return err
	}
	count, err := copies.Int()
	if err == nil && count < replicas {
		err = fmt.Errorf("%w: only %d of %d replicas have it", errFewReplicas, count, replicas)
	}
	return err
}

// mark adds a write beside key. A retry may write nothing, and WAIT would then not wait for the first attempt.
func mark(ctx context.Context, pipe redis.Pipeliner, key string) *redis.StatusCmd {
	return pipe.Set(ctx, key+":wait", "", time.Second)
}

func redirects(err error) bool {
	_, moved := redis.IsMovedError(err)
	_, asked := redis.IsAskError(err)
	return moved || asked
}
