package main

import (
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

// nodes spreads the same games over more and more nodes. Each socket of a room
// goes to the next node, which is the worst that a load balancer can do.
func (b *bench) nodes() {
	const rooms = 500
	for _, count := range []int{1, 2, 4, 8} {
		b.must(b.scoped(func(b *bench) { b.playOnNodes(count, rooms) }))
	}
}

func (b *bench) playOnNodes(count, rooms int) {
	const settle, rest, play = time.Second, 2 * time.Second, 5 * time.Second
	f := fleet{primaries: b.redisCluster()}
	script := &load.Script{Spectators: 1}
	for range count {
		node := b.node("--redis", "redis+cluster://"+f.primaries[0].Options().Addr)
		f.nodes, script.URLs = append(f.nodes, node), append(script.URLs, node.url())
	}
	resting := func() { wait.For(b.ctx, rest) }
	wait.For(b.ctx, settle)
	fmt.Printf("  %d nodes\n    idle:    %v\n", count, b.spend(f, resting))
	games := open(b, rooms, script.Start)
	wait.For(b.ctx, settle)
	fmt.Printf("    seated:  %v\n", b.spend(f, resting))
	var result *load.Result
	spent := b.spend(f, func() { result = load.Drive(b.ctx, games, time.Second, play, io.Discard) })
	fmt.Printf("    playing: %v; %d presses, %d lost; %.0f µs a press; key p99 %.2f ms\n",
		spent, result.Answered(), result.Lost.Load(), spent.cpuMicros/float64(result.Answered()), result.Keys.Millis(0.99))
}

// fleet is some nodes and their Redis Cluster.
type fleet struct {
	nodes     []*process
	primaries []*redis.Client
}

// spending is what a fleet has used: the CPU of all its nodes, and Redis' work in a second for each.
type spending struct {
	cpuMicros float64
	// commands include those that scripts run. Commands that are sent together take one read.
	commands, reads float64
}

func (s spending) String() string {
	return fmt.Sprintf("%5.0f Redis commands in %4.0f reads a second a node", s.commands, s.reads)
}

func (b *bench) spend(f fleet, during func()) spending {
	before, began := b.spentBy(f), time.Now()
	during()
	after, nodeSeconds := b.spentBy(f), time.Since(began).Seconds()*float64(len(f.nodes))
	own := float64(len(f.primaries)) // an INFO each
	return spending{after.cpuMicros - before.cpuMicros, (after.commands - before.commands - own) / nodeSeconds, (after.reads - before.reads - own) / nodeSeconds}
}

func (b *bench) spentBy(f fleet) (total spending) {
	for _, node := range f.nodes {
		total.cpuMicros += b.usage(node).cpuMicros()
	}
	for _, primary := range f.primaries {
		info := primary.InfoMap(b.ctx, "stats")
		b.must(info.Err())
		stat := func(name string) float64 {
			value, err := strconv.ParseFloat(info.Item("Stats", name), 64)
			b.must(err)
			return value
		}
		total.commands += stat("total_commands_processed")
		total.reads += stat("total_reads_processed")
	}
	return total
}

// redisCluster starts three primaries, and returns once each can serve.
func (b *bench) redisCluster() (primaries []*redis.Client) {
	const shards, slots = 3, 16384
	var earlier [][]any
	for i := range shards {
		_, bus, _ := net.SplitHostPort(b.freeAddress())
		address := strings.TrimPrefix(b.redis("--cluster-enabled", "yes", "--cluster-port", bus), "redis://")
		primary := redis.NewClient(&redis.Options{Addr: address})
		b.cleanups = append(b.cleanups, func() { primary.Close() })
		b.must(primary.Do(b.ctx, "cluster", "set-config-epoch", i+1).Err())
		b.must(primary.ClusterAddSlotsRange(b.ctx, i*slots/shards, (i+1)*slots/shards-1).Err())
		for _, meet := range earlier {
			b.must(primary.Do(b.ctx, meet...).Err())
		}
		host, port, _ := net.SplitHostPort(address)
		primaries, earlier = append(primaries, primary), append(earlier, []any{"cluster", "meet", host, port, bus})
	}
	for _, primary := range primaries {
		for state := ""; !strings.Contains(state, "cluster_state:ok"); wait.For(b.ctx, 50*time.Millisecond) {
			var err error
			state, err = primary.ClusterInfo(b.ctx).Result()
			b.must(err)
		}
	}
	return primaries
}
