//go:build linux

package chaos

import (
	"context"
	"math"
	"strings"
	"sync"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const (
	noStore    = "the store is out of reach"
	noMessages = "no messages are arriving"
)

var unguarded storetest.Guard

func TestRedis(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"restart": restart, "lost replies": lostReplies, "mute subscription": muteSubscription, "out of memory": outOfMemory,
		"replica away": replicaAway, "Cluster": onACluster, "resharding": resharding, "TLS": passwordAndTLS,
		"the audit finds a loss": lostTail,
	})
}

// together runs cases all at once, whatever -parallel says: they mostly wait.
func together(t *testing.T, cases map[string]func(*testing.T)) {
	var all sync.WaitGroup
	for name, test := range cases {
		all.Go(func() { t.Run(name, test) })
	}
	all.Wait()
}

// small plays four games, each between players on two nodes, until each has a move to lose.
func small(t *testing.T, redisURL string, guard storetest.Guard) *rig {
	t.Helper()
	r := start(t, setup{redisURL: redisURL, caFile: guard.CAFile, nodes: 2, games: 4})
	r.awaitMoves()
	return r
}

// outage causes a fault, sees the nodes turn unready and the games pause, mends it and sees them recover.
func (r *rig) outage(cause, mend func()) {
	r.t.Helper()
	cause()
	r.awaitReadiness(noStore)
	r.awaitPause()
	mend()
	r.awaitReadiness("ready")
	r.finish()
}

func (r *rig) awaitReadiness(want string) {
	r.t.Helper()
	for _, n := range r.nodes {
		n.awaitReadiness(want)
	}
}

func restart(t *testing.T) {
	redis := storetest.StartRedis(t, unguarded, durable...)
	small(t, redis.URL, unguarded).outage(redis.Kill, redis.Revive)
}

func outOfMemory(t *testing.T) {
	redis := storetest.StartRedis(t, unguarded)
	small(t, redis.URL, unguarded).outage(
		func() { redis.Do("config", "set", "maxmemory", 1) },
		func() { redis.Do("config", "set", "maxmemory", 0) })
}

func replicaAway(t *testing.T) {
	primary := storetest.StartRedis(t, unguarded)
	replica := storetest.Replica(t, unguarded, primary)
	r := small(t, primary.URL+"?wait_replicas=1", unguarded)
	r.store = openStore(t, replica.URL) // all that was shown must be there too
	r.outage(replica.Kill, replica.Revive)
}

func lostReplies(t *testing.T) {
	link := storetest.StartProxy(t, storetest.StartRedis(t, unguarded))
	r := small(t, link.URL, unguarded)
	link.LoseReplies("append", 3)
	storetest.Eventually(t, "three replies are lost", func() bool { return link.RepliesToLose() == 0 })
	r.awaitMoves()

	// Now no retry is answered either, so each room pauses with its write stored.
	link.LoseReplies("append", math.MaxInt)
	r.awaitPause()
	link.LoseReplies("", 0)
	r.finish()
}

func muteSubscription(t *testing.T) {
	link := storetest.StartProxy(t, storetest.StartRedis(t, unguarded))
	r := small(t, link.URL, unguarded)
	link.MuteSubscriptions.Store(true)
	r.awaitReadiness(noMessages)
	link.MuteSubscriptions.Store(false)
	r.awaitReadiness("ready")
	r.finish()
}

func onACluster(t *testing.T) {
	guard := storetest.NewGuard(t)
	r := small(t, storetest.RedisCluster(t, guard), guard)
	for _, p := range r.pairs {
		if p.on[0].Load() == p.on[1].Load() {
			t.Error("a player has had to move to the other's node")
		}
	}
	r.meetInTheQueue()
	r.finish()
}

// meetInTheQueue has a new player on each of two nodes seek a quick match.
func (r *rig) meetInTheQueue() {
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	seekers := []*client.Client{dial(ctx, r.t, r.nodes[0], ""), dial(ctx, r.t, r.nodes[1], "")}
	for _, seeker := range seekers {
		choose(ctx, r.t, seeker, "home.quick", "quick.5+3")
	}
	for _, seeker := range seekers {
		await(ctx, r.t, "a quick match", seeker, func(view *pb.View) bool { return view.GetTable() != nil })
	}
	if a, b := seekers[0].View().GetTable().GetGame(), seekers[1].View().GetTable().GetGame(); a != b {
		r.t.Errorf("the seekers are in the games %s and %s", a, b)
	}
}

func passwordAndTLS(t *testing.T) {
	guard := storetest.NewGuard(t)
	url := storetest.StartRedis(t, guard).URL
	for want, n := range map[string]*node{
		"unknown authority": {t: t, redisURL: url},
		"WRONGPASS":         {t: t, redisURL: strings.Replace(url, "@", "x@", 1), caFile: guard.CAFile},
	} {
		must(t, build())
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		output, err := n.command(ctx).CombinedOutput()
		cancel()
		if err == nil || !strings.Contains(string(output), want) || strings.Contains(string(output), guard.Password()) {
			t.Errorf("got %q (%v), want %q and no password", output, err, want)
		}
	}
	small(t, url, guard).finish()
}

// lostTail does to one log what a Redis without persistence would.
func lostTail(t *testing.T) {
	redis := storetest.StartRedis(t, unguarded)
	r := small(t, redis.URL, unguarded)
	r.stop()
	r.playing.Wait()
	for game, claimed := range r.record.games {
		if len(claimed.moves) > 0 {
			redis.Do("ltrim", "rollroom:v1:room:{"+game+"}", 0, 3)
			break
		}
	}
	found, err := r.record.audit(t.Context(), r.store)
	must(t, err)
	var all string
	for _, l := range found.losses {
		all += l.what + "\n"
	}
	if !strings.Contains(all, "was shown") || !strings.Contains(all, "was accepted") {
		t.Errorf("the audit found only %q", all)
	}
}
