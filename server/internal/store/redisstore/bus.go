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
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	publish := s.urgent.Publish
	if s.sharded() {
		publish = s.urgent.SPublish
	}
	listeners, err := publish(ctx, channel(to), packet).Result()
	if err == nil && listeners == 0 {
		return fmt.Errorf("node %v is not listening", to)
	}
	return err
}

// Listen implements store.Bus.
func (s *Store) Listen(ctx context.Context, node store.Node, deliver func([]byte)) error {
	subscribe := s.client.Subscribe
	if s.sharded() {
		subscribe = s.client.SSubscribe
	}
	subscription := subscribe(ctx, channel(node))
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

func (s *Store) sharded() bool {
	_, cluster := s.client.(*redis.ClusterClient)
	return cluster
}

func channel(node store.Node) string { return keyOf("bus", node.String()) }
