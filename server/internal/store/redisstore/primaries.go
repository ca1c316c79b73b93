package redisstore

import (
	"context"
	"errors"
	"net"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

const clusterSlots = 16384

var (
	errShardMissing = errors.New("the Cluster is changing a primary; try again")
	errSlotsMissing = errors.New("some of the Cluster's slots have no primary; see redis-cli --cluster check")
)

// eachPrimary visits the primaries at once. It leaves out those that have been
// replaced, which a Cluster lists until they return or are forgotten.
func (s *Store) eachPrimary(ctx context.Context, visit func(context.Context, *redis.Client) error) error {
	cluster, sharded := s.client.(*redis.ClusterClient)
	if !sharded {
		return visit(ctx, s.client.(*redis.Client))
	}
	shards, err := askShards(ctx, cluster)
	if err != nil {
		return err
	}
	if shards != nil && slotsOf(shards) < clusterSlots {
		return errSlotsMissing
	}
	replaced, serving := survey(shards)
	var visited atomic.Int64
	err = cluster.ForEachMaster(ctx, func(ctx context.Context, primary *redis.Client) error {
		if replaced[primary.NodeAddress()] {
			return nil
		}
		visited.Add(1)
		return visit(ctx, primary)
	})
	if err == nil && int(visited.Load()) < serving { // go-redis has asked a server that is behind
		return errShardMissing
	}
	return err
}

// askShards returns no shards if the ACL forbids CLUSTER SHARDS. go-redis then
// uses CLUSTER SLOTS, which lists no replaced primary.
func askShards(ctx context.Context, cluster *redis.ClusterClient) ([]redis.ClusterShard, error) {
	shards, err := cluster.ClusterShards(ctx).Result()
	if _, refused := errors.AsType[redis.Error](err); refused {
		return nil, nil
	}
	return shards, err
}

func slotsOf(shards []redis.ClusterShard) (count int64) {
	for _, shard := range shards {
		for _, slots := range shard.Slots {
			count += slots.End - slots.Start + 1
		}
	}
	return count
}

// survey returns the addresses of the failed servers that have no slots, and counts the shards that have some.
func survey(shards []redis.ClusterShard) (replaced map[string]bool, serving int) {
	replaced = map[string]bool{}
	for _, shard := range shards {
		if len(shard.Slots) > 0 {
			serving++
			continue
		}
		for _, node := range shard.Nodes {
			for _, port := range []int64{node.Port, node.TLSPort} {
				replaced[net.JoinHostPort(node.Endpoint, strconv.FormatInt(port, 10))] = strings.HasPrefix(node.Health, "fail")
			}
		}
	}
	return replaced, serving
}

// primaryAt returns the primary that a redirection names.
func primaryAt(ctx context.Context, cluster *redis.ClusterClient, address string) (*redis.Client, error) {
	var found atomic.Pointer[redis.Client]
	err := cluster.ForEachMaster(ctx, func(_ context.Context, primary *redis.Client) error {
		if primary.NodeAddress() == address {
			found.Store(primary)
		}
		return nil
	})
	if err == nil && found.Load() == nil {
		err = errShardMissing
	}
	return found.Load(), err
}
