package storetest

import (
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
	awaitFollowing(t, primary, replica, func() { primary.Do("publish", "probe", "") })
	return replica
}

// awaitFollowing calls write to move the primary's offset on, until the replica acknowledges it.
func awaitFollowing(t testing.TB, primary, replica *RedisServer, write func()) {
	t.Helper()
	Eventually(t, "the replica follows", func() bool {
		write()
		info := primary.Client.Info(t.Context(), "replication").Val()
		_, offset, online := strings.Cut(info, "port="+replica.Port+",state=online,offset=")
		return online && !strings.HasPrefix(offset, "0,")
	})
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
