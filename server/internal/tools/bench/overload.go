package main

import (
	"fmt"
	"time"

	"github.com/rollroom/rollroom/server/internal/tools/load"
)

// overload adds playing rooms to a node with one core, until it has been offered twice as
// many as when it first refused one. Keys are timed from that refusal on. A lost key ends the climb,
// since it means that the node is drowning, or has no core to itself.
func (b *bench) overload() {
	const gap, interval, mostRooms = time.Second / 40, time.Second / 5, 3000
	node := &process{address: b.freeAddress(), admin: b.freeAddress()}
	node.command = []string{"env", "GOMAXPROCS=1", b.program, "serve", "--listen", node.address, "--admin-listen", node.admin, "--limits", "off", "--log-level", "warn", "--redis", b.redis()}
	script := usual(b.launch(node), 1)
	var carried, offered int
	more := func(rooms int, sofar *load.Result) bool {
		if offered = rooms; carried == 0 && script.Refused.Load() > 0 {
			carried = rooms
			sofar.Keys.Reset()
			sofar.Actions.Reset()
		}
		return rooms < mostRooms && sofar.Lost.Load() == 0 && (carried == 0 || rooms < 2*carried)
	}
	ticks := readTicks()
	result := load.Climb(b.ctx, load.Ramp{Gap: gap, Interval: interval, More: more, Hold: 5 * time.Second}, script.Start)
	if carried == 0 {
		fmt.Println("  no game was refused: the node carried them all, or had under a third of a core")
	} else {
		fmt.Printf("  the first refusal came at %d rooms, of five presses a second each\n", carried)
	}
	fmt.Printf("  %d rooms were offered and %d played; %d games were refused, counting those that would have followed a finished one\n", offered, result.Rooms, script.Refused.Load())
	fmt.Printf("  %d keys, %d lost; key p50 %.2f ms, p99 %.2f ms; action p99 %.2f ms; %.0f%% of the CPU stolen\n",
		result.Answered(), result.Lost.Load(), result.Keys.Millis(0.5), result.Keys.Millis(0.99), result.Actions.Millis(0.99), 100*ticks.stolenSince())
}
