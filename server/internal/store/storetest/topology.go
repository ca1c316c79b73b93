package storetest

import (
	"strconv"
	"strings"
	"testing"
	"time"
)

// Eventually polls, for processes whose clocks no test can fake. It fails the test after a minute.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Replica starts a replica, and returns once it acknowledges the primary's writes.
func Replica(t testing.TB, guard Guard, primary *RedisServer) *RedisServer {
	t.Helper()
	primary.Do("config", "set", "repl-diskless-sync-delay", 0)
	replica := StartRedis(t, guard, "replicaof 127.0.0.1 "+primary.Port, "repl-diskless-sync-delay 0")
	Eventually(t, "the replica follows", func() bool {
		primary.Do("publish", "probe", "") // moves the offset on
		info := primary.Client.Info(t.Context(), "replication").Val()
		_, offset, online := strings.Cut(info, "port="+replica.Port+",state=online,offset=")
		return online && !strings.HasPrefix(offset, "0,")
	})
	return replica
}

// Sentinels starts three Sentinels, and returns their URL once they could fail the primary over.
func Sentinels(t testing.TB, guard Guard, primary *RedisServer) (url string) {
	t.Helper()
	settings := []string{
		"sentinel monitor games 127.0.0.1 " + primary.Port + " 2",
		"sentinel down-after-milliseconds games 2000",
		"sentinel failover-timeout games 5000",
	}
	options := "?master_name=games"
	if guard.password != "" {
		settings = append(settings, "sentinel auth-pass games "+guard.password)
		options += "&password=" + guard.password
	}
	var sentinels [3]*RedisServer
	for i := range sentinels {
		sentinels[i] = startRedis(t, guard, settings, "--sentinel")
	}
	replicas := primary.Client.InfoMap(t.Context(), "replication").Item("Replication", "connected_slaves")
	for _, sentinel := range sentinels {
		Eventually(t, "the Sentinels know each other and the replicas", func() bool {
			return replicas == "0" || strings.Contains(sentinel.Client.Info(t.Context(), "sentinel").Val(), "slaves="+replicas+",sentinels=3")
		})
	}
	return guard.url("+sentinel", sentinels[0].Address) + options + "&addr=" + sentinels[1].Address + "&addr=" + sentinels[2].Address
}

// RedisCluster shares the slots among three primaries, and names only one in its URL.
func RedisCluster(t testing.TB, guard Guard) (url string) {
	t.Helper()
	const size, slots = 3, 16384
	var nodes [size]*RedisServer
	var seedBus string
	for i := range nodes {
		bus := FreePort(t)
		nodes[i] = StartRedis(t, guard, "cluster-enabled yes", "cluster-port "+bus)
		nodes[i].Do("cluster", "addslotsrange", i*slots/size, (i+1)*slots/size-1)
		if i == 0 {
			seedBus = bus
		} else {
			nodes[i].Do("cluster", "meet", "127.0.0.1", nodes[0].Port, seedBus)
		}
	}
	for i, node := range nodes {
		Eventually(t, "primary "+strconv.Itoa(i)+" joins the cluster", func() bool {
			return strings.Contains(node.Client.ClusterInfo(t.Context()).Val(), "cluster_state:ok")
		})
	}
	return guard.url("+cluster", nodes[0].Address)
}
