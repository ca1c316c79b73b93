package redisstore

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
)

var _ store.Bus = (*Store)(nil)

// Publish implements store.Bus. In a Cluster the channels are sharded, so a
// packet does not travel to every primary.
func (s *Store) Publish(ctx context.Context, to store.Node, packet []byte) error {
	listeners, err := s.publish(ctx, to, packet).Result()
	if err == nil && listeners == 0 {
		return fmt.Errorf("node %v is not listening", to)
	}
	return err
}

// Listen implements store.Bus.
func (s *Store) Listen(ctx context.Context, node store.Node, deliver func([]byte)) error {
	subscription := s.subscribe(ctx, node)
	defer subscription.Close()
	defer context.AfterFunc(ctx, func() { _ = subscription.Close() })() // Receive ignores cancellation
	for {
		received, err := subscription.Receive(ctx)
		if err != nil {
			return err
		}
		switch received := received.(type) {
		case *redis.Message:
			deliver([]byte(received.Payload))
		case *redis.Subscription:
			if received.Count == 0 {
				return fmt.Errorf("the slot of %s has moved", received.Channel)
			}
			deliver(nil)
		}
	}
}

// CheckChannel fails if Redis' ACL keeps a node off the bus. Any other fault
// may pass, and is left for Publish and Listen to meet.
func (s *Store) CheckChannel(ctx context.Context, node store.Node) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	subscription := s.subscribe(ctx, node)
	defer subscription.Close()
	_, err := subscription.ReceiveTimeout(ctx, socketLimit)
	if err == nil {
		err = s.publish(ctx, node, nil).Err()
	}
	if redis.IsPermissionError(err) {
		return fmt.Errorf("the Redis user may not use the channels that nodes talk on; add &rollroom:* +@pubsub to its ACL: %w", err)
	}
	return nil
}

func (s *Store) publish(ctx context.Context, to store.Node, packet []byte) *redis.IntCmd {
	if s.sharded() {
		return s.urgent.SPublish(ctx, channel(to), packet)
	}
	return s.urgent.Publish(ctx, channel(to), packet)
}

func (s *Store) subscribe(ctx context.Context, node store.Node) *redis.PubSub {
	if s.sharded() {
		return s.client.SSubscribe(ctx, channel(node))
	}
	return s.client.Subscribe(ctx, channel(node))
}

func (s *Store) sharded() bool {
	_, cluster := s.client.(*redis.ClusterClient)
	return cluster
}

func channel(node store.Node) string { return keyOf("bus", node.String()) }
