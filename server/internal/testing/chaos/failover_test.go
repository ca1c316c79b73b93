//go:build linux

package chaos

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

var nodeTimeout = flag.Duration("node-timeout", 2*time.Second, "how long a Cluster waits before it gives a primary up")

func freezeRedis(server *storetest.RedisServer) { server.Signal(syscall.SIGSTOP) }

// TestFailover prints how long play took to resume, and never fails on that.
func TestFailover(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"Cluster kill":    func(t *testing.T) { clusterFailover(t, 1, "", (*storetest.RedisServer).Kill) },
		"Cluster freeze":  func(t *testing.T) { clusterFailover(t, 2, "&wait_replicas=1", freezeRedis) },
		"Cluster planned": plannedFailover,
		"Sentinel kill":   func(t *testing.T) { sentinelFailover(t, (*storetest.RedisServer).Kill) },
		"Sentinel freeze": func(t *testing.T) { sentinelFailover(t, freezeRedis) },
	})
}

func replicatedCluster(t *testing.T, replicas int) *storetest.Cluster {
	return storetest.StartCluster(t, unguarded, replicas, "cluster-node-timeout "+strconv.FormatInt(nodeTimeout.Milliseconds(), 10))
}

// clusterFailover strikes the primary that has the first node's
// subscription, and names that primary first in the URL.
func clusterFailover(t *testing.T, replicas int, options string, strike func(*storetest.RedisServer)) {
	cluster := replicatedCluster(t, replicas)
	r := small(t, cluster.URL+"?addr="+cluster.Primaries[1].Address+options, unguarded)
	shard := r.subscribedTo(cluster)
	victim := cluster.Primaries[shard]
	url := "redis+cluster://" + victim.Address + "?addr=" + cluster.Primaries[(shard+1)%len(cluster.Primaries)].Address + options
	if !strings.Contains(options, "wait_replicas") {
		cluster.Settle(shard) // or the audit could find the loss that Redis allows
	}
	strike(victim)
	cluster.AwaitPromotion(shard)
	r.resume()

	cluster.AwaitAgreement()
	late := &node{t: t, redisURL: url}
	r.nodes = append(r.nodes, late)
	late.start(&r.log)
	r.finish()
	r.wantWholeBackup(url)
}

// plannedFailover leaves the old primary alive, as a replica that still has its subscribers.
func plannedFailover(t *testing.T) {
	cluster := replicatedCluster(t, 1)
	r := small(t, cluster.URL, unguarded)
	shard := r.subscribedTo(cluster)
	cluster.Replicas[shard][0].Do("cluster", "failover")
	cluster.AwaitPromotion(shard)
	r.resume()
	storetest.Eventually(t, "the subscription follows", func() bool { return r.subscribedTo(cluster) == shard })
	r.finish()
}

func sentinelFailover(t *testing.T, strike func(*storetest.RedisServer)) {
	guard := storetest.NewGuard(t)
	primary := storetest.StartRedis(t, guard)
	first, second := storetest.Replica(t, guard, primary), storetest.Replica(t, guard, primary)
	url := withOption(storetest.Sentinels(t, guard, primary), "wait_replicas=1")
	r := small(t, url, guard)
	strike(primary)
	storetest.Eventually(t, "a replica is promoted", func() bool { return first.IsPrimary() || second.IsPrimary() })
	r.resume()
	r.finish()
	r.wantWholeBackup(withOption(url, "skip_verify=true"))
}

// resharding moves every room and every subscription to another primary.
func resharding(t *testing.T) {
	cluster := storetest.StartCluster(t, unguarded, 0)
	r := small(t, cluster.URL, unguarded)
	var moves []storetest.Move
	for _, p := range r.pairs {
		moves = append(moves, cluster.BeginMove(p.game()))
		moves[len(moves)-1].Carry()
	}
	r.awaitMoves()
	for _, move := range moves {
		move.Finish()
	}
	for _, n := range r.nodes {
		cluster.BeginMove(n.id).Finish()
	}
	r.resume()
	r.finish()
}

// subscribedTo returns the shard whose primary has the first node's subscription, or -1.
func (r *rig) subscribedTo(cluster *storetest.Cluster) int {
	for shard, primary := range cluster.Primaries {
		if len(primary.Client.PubSubShardChannels(r.t.Context(), "*{"+r.nodes[0].id+"}").Val()) > 0 {
			return shard
		}
	}
	return -1
}

// resume waits for the nodes and every game to go on.
func (r *rig) resume() {
	r.t.Helper()
	start := time.Now()
	r.awaitReadiness("ready")
	ready := time.Since(start)
	r.awaitPlay()
	r.t.Logf("the nodes were ready after %v, and every game had gone on after %v", ready.Round(time.Millisecond), time.Since(start).Round(time.Millisecond))
}

// wantWholeBackup backs Redis up, restores that into another, and audits the copy.
func (r *rig) wantWholeBackup(url string) {
	r.t.Helper()
	file, spare := filepath.Join(r.t.TempDir(), "backup.gz"), storetest.Redis(r.t)
	for _, arguments := range [][]string{{"backup", "--redis=" + url, file}, {"restore", "--redis=" + spare, file}} {
		if output, err := exec.CommandContext(r.t.Context(), program, arguments...).CombinedOutput(); err != nil {
			r.t.Fatalf("%s: %v: %s", arguments[0], err, output)
		}
	}
	r.audit(openStore(r.t, spare))
}
