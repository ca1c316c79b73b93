package redisstore

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// write is a call of a script that may share its round trip.
type write struct {
	key string
	// call holds the outcome too, once the trip is over.
	call *redis.Cmd
}

// writeShared is write for small, frequent calls. A trip goes straight to the key's
// primary. A write that needs more, such as a redirection or its script, is then sent alone.
func (s *Store) writeShared(ctx context.Context, script *redis.Script, key string, args ...any) error {
	ctx, cancel := limited(ctx)
	defer cancel()
	primary, err := s.primaryOf(ctx, key)
	if err != nil {
		return s.write(ctx, script, key, args...)
	}
	command := append(make([]any, 0, 4+len(args)), "evalsha", script.Hash(), 1, key)
	w := &write{key, redis.NewCmd(ctx, append(command, args...)...)}
	if err := s.lanes.carry(ctx, primary, w); err != nil {
		return err
	}
	answer, err := w.call.Text()
	if err == nil {
		return refusals[answer]
	}
	if _, refused := errors.AsType[redis.Error](err); refused || s.sharded() && !errors.Is(err, errFewReplicas) {
		return s.write(ctx, script, key, args...) // in a Cluster, only this way retries
	}
	return err
}

func (s *Store) primaryOf(ctx context.Context, key string) (*redis.Client, error) {
	if cluster, sharded := s.client.(*redis.ClusterClient); sharded {
		return cluster.MasterForKey(ctx, key)
	}
	return s.client.(*redis.Client), nil
}

// trip sends writes together. One WAIT serves them all.
func (s *Store) trip(ctx context.Context, primary *redis.Client, writes []*write) {
	if len(writes) == 1 && s.replicas == 0 {
		_ = primary.Process(ctx, writes[0].call)
		return
	}
	pipe := primary.Pipeline()
	for _, w := range writes {
		_ = pipe.Process(ctx, w.call)
	}
	if s.replicas == 0 {
		_, _ = pipe.Exec(ctx) // each command has its own error
		return
	}
	if s.sharded() { // the first write's slot may have moved, and its mark be refused
		for _, w := range writes[1:] {
			mark(ctx, pipe, w.key)
		}
	}
	if err := execAndWait(ctx, pipe, writes[0].key, s.replicas); err != nil {
		for _, w := range writes {
			if w.call.Err() == nil {
				w.call.SetErr(err)
			}
		}
	}
}
