package storetest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	clusterShards = 3
	clusterSlots  = 16384
)

// Cluster is a Redis Cluster of three primaries, which share the slots in order.
type Cluster struct {
	// URL names only the first primary.
	URL       string
	Primaries [clusterShards]*RedisServer
	// Replicas holds those of each primary.
	Replicas [clusterShards][]*RedisServer

	t        testing.TB
	guard    Guard
	settings []string
	seedBus  string
	all      []*RedisServer
}

// RedisCluster starts a Cluster with no replicas, and returns its URL.
func RedisCluster(t testing.TB, guard Guard) (url string) {
	t.Helper()
	return StartCluster(t, guard, 0).URL
}

// StartCluster gives each primary so many replicas, and returns once any of them could take over.
// Each setting is a line of every server's redis.conf.
func StartCluster(t testing.TB, guard Guard, replicas int, settings ...string) *Cluster {
	t.Helper()
	c := &Cluster{t: t, guard: guard, settings: settings}
	for i := range c.Primaries {
		c.Primaries[i] = c.start(func(r *RedisServer) {
			r.Do("cluster", "set-config-epoch", i+1)
			r.Do("cluster", "addslotsrange", i*clusterSlots/clusterShards, (i+1)*clusterSlots/clusterShards-1)
		})
		for range replicas {
			c.Replicas[i] = append(c.Replicas[i], c.start(func(*RedisServer) {}))
		}
	}
	c.URL = guard.url("+cluster", c.Primaries[0].Address)
	for i, primary := range c.Primaries {
		for _, replica := range c.Replicas[i] {
			Eventually(t, "a replica knows its primary", func() bool {
				return replica.Client.ClusterReplicate(t.Context(), c.id(primary)).Err() == nil
			})
		}
	}
	for i, primary := range c.Primaries {
		for _, replica := range c.Replicas[i] {
			awaitFollowing(t, primary, replica, func() { primary.Do("flushall") })
		}
	}
	for _, server := range c.all {
		Eventually(t, server.Address+" knows the whole Cluster", func() bool {
			return c.works(server) && strings.Count(server.Client.ClusterNodes(t.Context()).Val(), "slave") == replicas*clusterShards
		})
	}
	return c
}

func (c *Cluster) start(prepare func(*RedisServer)) *RedisServer {
	bus := FreePort(c.t)
	server := StartRedis(c.t, c.guard, append([]string{"cluster-enabled yes", "cluster-port " + bus, "repl-diskless-sync-delay 0"}, c.settings...)...)
	if prepare(server); len(c.all) == 0 {
		c.seedBus = bus
	} else {
		server.Do("cluster", "meet", "127.0.0.1", c.all[0].Port, c.seedBus)
	}
	c.all = append(c.all, server)
	return server
}

func (c *Cluster) id(server *RedisServer) string {
	id, err := server.Client.ClusterMyID(c.t.Context()).Result()
	must(c.t, err)
	return id
}

// works counts the slots too: without cluster-require-full-coverage, a server is "ok" before it has heard of them all.
func (c *Cluster) works(server *RedisServer) bool {
	info := server.Client.ClusterInfo(c.t.Context()).Val()
	return strings.Contains(info, "cluster_state:ok") && strings.Contains(info, "cluster_slots_assigned:"+strconv.Itoa(clusterSlots))
}

// Settle makes a primary take no more writes, and returns once its replicas have all that it took.
func (c *Cluster) Settle(shard int) {
	c.t.Helper()
	offset := func(server *RedisServer) string {
		return server.Client.InfoMap(c.t.Context(), "replication").Item("Replication", "master_repl_offset")
	}
	c.Primaries[shard].Do("client", "pause", time.Minute.Milliseconds(), "write")
	for _, replica := range c.Replicas[shard] {
		Eventually(c.t, "a replica catches up", func() bool { return offset(replica) == offset(c.Primaries[shard]) })
	}
}

// AwaitPromotion returns once a replica has become the shard's primary. The others may not know it yet.
func (c *Cluster) AwaitPromotion(shard int) {
	c.t.Helper()
	Eventually(c.t, "a replica is promoted", func() bool {
		at := slices.IndexFunc(c.Replicas[shard], (*RedisServer).IsPrimary)
		if at >= 0 {
			c.Primaries[shard] = c.Replicas[shard][at]
			c.Replicas[shard] = slices.Delete(c.Replicas[shard], at, at+1)
		}
		return at >= 0
	})
}

// AwaitAgreement returns once every primary and replica works, and knows the primaries.
func (c *Cluster) AwaitAgreement() {
	c.t.Helper()
	for _, server := range slices.Concat(c.Primaries[:], slices.Concat(c.Replicas[:]...)) {
		for _, primary := range c.Primaries {
			Eventually(c.t, server.Address+" knows the primaries", func() bool {
				return c.works(server) && server.Client.Do(c.t.Context(), "cluster", "replicas", c.id(primary)).Err() == nil
			})
		}
	}
}

// Move is a slot on its way from one primary to another.
type Move struct {
	cluster  *Cluster
	slot     int
	from, to *RedisServer
}

// BeginMove starts to move a key's slot to the next primary, as resharding does.
func (c *Cluster) BeginMove(key string) Move {
	c.t.Helper()
	slot, err := c.Primaries[0].Client.ClusterKeySlot(c.t.Context(), key).Result()
	must(c.t, err)
	for i, from := range c.Primaries {
		m := Move{c, int(slot), from, c.Primaries[(i+1)%clusterShards]}
		if m.to.Client.Do(c.t.Context(), "cluster", "setslot", slot, "importing", c.id(from)).Err() != nil {
			continue
		}
		if from.Client.Do(c.t.Context(), "cluster", "setslot", slot, "migrating", c.id(m.to)).Err() == nil { // only its owner can
			return m
		}
		m.to.Do("cluster", "setslot", slot, "stable")
	}
	c.t.Fatalf("no primary has slot %d", slot)
	return Move{}
}

// Carry moves the slot's keys.
func (m Move) Carry() {
	t := m.cluster.t
	t.Helper()
	keys, err := m.from.Client.ClusterGetKeysInSlot(t.Context(), m.slot, 1000).Result()
	must(t, err)
	for _, key := range keys {
		m.from.Do("migrate", "127.0.0.1", m.to.Port, key, 0, redisStartLimit.Milliseconds())
	}
}

// Finish moves what is left, and gives the slot to its new primary.
func (m Move) Finish() {
	m.cluster.t.Helper()
	m.Carry()
	for _, primary := range append([]*RedisServer{m.to, m.from}, m.cluster.Primaries[:]...) {
		primary.Do("cluster", "setslot", m.slot, "node", m.cluster.id(m.to))
	}
	// A primary that took its next slot under an epoch no higher could be made to give it back, and would delete its keys.
	epoch := func(server *RedisServer) string {
		return currentEpoch.FindString(server.Client.ClusterInfo(m.cluster.t.Context()).Val())
	}
	for _, primary := range m.cluster.Primaries {
		Eventually(m.cluster.t, "every primary knows the new epoch", func() bool { return epoch(primary) == epoch(m.to) })
	}
}

var currentEpoch = regexp.MustCompile(`cluster_current_epoch:\d+`)
