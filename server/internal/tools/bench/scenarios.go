package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

const (
	runTime    = 12 * time.Second
	threePawns = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP"
	oneMove    = "6nk/6P1/8/8/8/8/8/K7 w - - 0 1 PPP"
	nineQueens = "7K/Q7/6Q1/1Q6/8/2Q1Q1Q1/Q7/k2Q1Q2 w - - 0 60 QQQ"
)

func open[R load.Room](b *bench, count int, start func(context.Context) (R, error)) []load.Room {
	rooms, err := load.Open(b.ctx, count, start)
	b.cleanups = append(b.cleanups, func() { load.Close(rooms) })
	b.must(err)
	if len(rooms) < count {
		b.must(load.ErrRefused)
	}
	return rooms
}

func usual(p *process, spectators int) *load.Script {
	return &load.Script{URLs: []string{p.url()}, Spectators: spectators}
}

func arrowsOnly(p *process, spectators int) *load.Script {
	return &load.Script{URLs: []string{p.url()}, Spectators: spectators, Position: threePawns, Wander: 1, Taps: true}
}

// cost is a run, and what it cost the server for each key.
type cost struct {
	*load.Result
	cpuMicros, allocations float64
	stolen                 float64 // the share of the machine that its host withheld
}

func (b *bench) drive(p *process, rooms []load.Room, interval, duration time.Duration) cost {
	before, ticks := b.usage(p), readTicks()
	result := load.Drive(b.ctx, rooms, interval, duration, io.Discard)
	after, keys := b.usage(p), float64(result.Answered())
	return cost{result, (after.cpuMicros() - before.cpuMicros()) / keys, (after.allocations() - before.allocations()) / keys, ticks.stolenSince()}
}

func (c cost) print(label string) {
	fmt.Printf("  %-22s %6d keys, %d lost; %4.0f µs and %5.1f allocations a key; key p50 %.2f ms, p99 %.2f ms",
		label, c.Answered(), c.Lost.Load(), c.cpuMicros, c.allocations, c.Keys.Millis(0.5), c.Keys.Millis(0.99))
	if c.Actions.Count() > 0 {
		fmt.Printf("; action p99 %.2f ms", c.Actions.Millis(0.99))
	}
	if c.stolen >= 0.01 {
		fmt.Printf("; %.0f%% of the CPU stolen", 100*c.stolen)
	}
	if failure := c.Failure.Load(); failure != nil {
		fmt.Printf("; first loss: %v", *failure)
	}
	fmt.Println()
}

// cursor alternates between the two servers, so that both meet the same machine.
func (b *bench) cursor() {
	const rounds, interval = 3, 500 * time.Millisecond
	relay, node := b.relay(), b.nodeOnRedis()
	bare, games := open(b, 1000, startRelayed(relay.url(), 4, 1)), open(b, 1000, arrowsOnly(node, 2).Start)
	wait.For(b.ctx, 2*time.Second) // the count of the audience sends one more view
	var theirs, ours float64
	for range rounds {
		bareCost, gameCost := b.drive(relay, bare, interval, runTime/rounds), b.drive(node, games, interval, runTime/rounds)
		bareCost.print("relay")
		gameCost.print("rollroom")
		theirs, ours = theirs+bareCost.cpuMicros, ours+gameCost.cpuMicros
	}
	before := b.usage(node)
	wait.For(b.ctx, 10*time.Second)
	after, keys := b.usage(node), 10*float64(len(games))/interval.Seconds()
	idle := (after.cpuMicros() - before.cpuMicros()) / keys
	fmt.Printf("  heartbeats, which the relay lacks, are %.0f µs and %.1f allocations of that\n", idle, (after.allocations()-before.allocations())/keys)
	fmt.Printf("  CPU ratio %.2f, or %.2f without heartbeats\n", ours/theirs, (ours-rounds*idle)/theirs)
}

// grows prints the memory that each of count things adds to a process, and returns it.
func (b *bench) grows(label string, p *process, count float64, add func()) float64 {
	before := b.settledUsage(p)
	add()
	wait.For(b.ctx, 6*time.Second) // a heartbeat each
	after := b.settledUsage(p)
	live := (after.liveKiB() - before.liveKiB()) / count
	fmt.Printf("  %-22s %.1f KiB of heap and stack, %.1f KiB resident\n", label, live, (after.residentKiB()-before.residentKiB())/count)
	return live
}

func (b *bench) memory() {
	const sockets, rooms = 10_000, 2000
	var theirs, ours float64
	b.must(b.scoped(func(b *bench) {
		relay := b.relay()
		theirs = b.grows("relay, a socket", relay, sockets, func() { open(b, 1, startRelayed(relay.url(), sockets, 1)) })
	}))
	b.must(b.scoped(func(b *bench) {
		node := b.nodeOnRedis()
		ours = b.grows("rollroom, a spectator", node, sockets, func() { open(b, 1, usual(node, sockets).Start) })
	}))
	fmt.Printf("  ratio %.2f\n", ours/theirs)
	for _, roll := range [][2]string{{"three pawns", threePawns}, {"nine queens", nineQueens}} {
		b.must(b.scoped(func(b *bench) {
			node := b.nodeOnRedis()
			script := &load.Script{URLs: []string{node.url()}, Position: roll[1]}
			load.Close(open(b, rooms, script.Start)) // grows the pools, and what the runtime keeps for goroutines
			// A room outlives its sockets by a minute, and so can be weighed alone.
			b.grows("a room, "+roll[0], node, rooms, func() { load.Close(open(b, rooms, script.Start)) })
		}))
	}
}

func (b *bench) rooms() {
	for _, count := range []int{500, 1000, 2000, 3500, 5000} {
		var bare, games cost
		b.must(b.scoped(func(b *bench) {
			relay := b.relay()
			bare = b.drive(relay, open(b, count, startRelayed(relay.url(), 3, 2)), time.Second, runTime)
			bare.print(fmt.Sprintf("relay, %d rooms", count))
		}))
		b.must(b.scoped(func(b *bench) { games = b.play(b.nodeOnRedis(), count) }))
		fmt.Printf("  ratios: CPU %.2f, key p99 %.2f\n", games.cpuMicros/bare.cpuMicros, games.Keys.Millis(0.99)/bare.Keys.Millis(0.99))
	}
}

// press is one size of rooms, for comparing two programs in turn.
func (b *bench) press() { b.play(b.nodeOnRedis(), 2000) }

func (b *bench) play(node *process, count int) cost {
	games := open(b, count, usual(node, 1).Start)
	c := b.drive(node, games, time.Second, runTime)
	c.print(fmt.Sprintf("rollroom, %d rooms", count))
	return c
}

func (b *bench) embedded() {
	for _, count := range []int{500, 2000} {
		b.must(b.scoped(func(b *bench) { b.play(b.node("--data", b.tempDir()), count) }))
	}
}

// crowd holds an arrow at 30 repeats a second, with an action about every two seconds.
func (b *bench) crowd() {
	b.must(b.scoped(func(b *bench) { b.fanOut(10_000) }))
	node := b.nodeOnRedis()
	script := &load.Script{URLs: []string{node.url()}, Spectators: 10_000, Wander: 0.97, Taps: true}
	game := open(b, 1, script.Start)
	wait.For(b.ctx, 2*time.Second)
	script.Watched.Reset()
	b.drive(node, game, time.Second/30, 2*runTime).print("the players")
	fmt.Printf("  an action reaches a spectator in p50 %.0f ms, p99 %.0f ms, at most %.0f ms\n",
		script.Watched.Millis(0.5), script.Watched.Millis(0.99), script.Watched.Millis(1))
}

func (b *bench) bots() {
	node := b.nodeOnRedis()
	script := usual(node, 0)
	script.Bot = bot.Expert.String()
	againstBots, others := open(b, 500, script.Start), open(b, 500, usual(node, 0).Start)
	var playing sync.WaitGroup
	playing.Go(func() { load.Drive(b.ctx, againstBots, time.Second/2, 3*runTime, io.Discard) })
	defer playing.Wait()
	b.drive(node, others, time.Second, 3*runTime).print("beside 500 " + script.Bot + " bots")
}

// reconnectTo brings every socket back at once, and has each room press a key.
func (b *bench) reconnectTo(node *process, games []load.Room) {
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	failures := make(chan error, len(games))
	for _, room := range games {
		go func() {
			err := room.(*load.Game).Connect(ctx, []string{node.url()})
			if err == nil {
				_, _, err = room.Press(ctx, time.Now())
			}
			failures <- err
		}()
	}
	var first error
	for range games {
		if err := <-failures; first == nil {
			first = err
		}
	}
	b.must(first)
}

func (b *bench) reconnect() {
	node := b.nodeOnRedis()
	games := open(b, 5000, usual(node, 0).Start)
	killed := time.Now()
	node.kill()
	b.reconnectTo(b.launch(node), games)
	fmt.Printf("  10,000 players were playing %.1f s after a SIGKILL\n", time.Since(killed).Seconds())
}

// soak plays whole games, until their players' histories are full, and beside them games of one move.
func (b *bench) soak() {
	store := b.redis()
	options, err := redis.ParseURL(store)
	b.must(err)
	keys := redis.NewClient(options)
	defer keys.Close()
	node := b.node("--redis", store)
	whole, short := usual(node, 1), usual(node, 1)
	short.Position = oneMove
	games := append(open(b, 20, whole.Start), open(b, 2, short.Start)...)
	for minute := 1; minute <= 15; minute++ {
		result := b.drive(node, games, time.Second/20, time.Minute)
		if failure := result.Failure.Load(); failure != nil {
			b.must(fmt.Errorf("%d keys were lost, the first because %w", result.Lost.Load(), *failure))
		}
		u, finished := b.settledUsage(node), whole.Finished.Load()+short.Finished.Load()
		fmt.Printf("  minute %2d: %d games finished, %.0f rooms, %.0f goroutines, %.1f MiB live, %d Redis keys besides their logs\n",
			minute, finished, u["rollroom_rooms"], u["go_goroutines"], u.liveKiB()/1024, keys.DBSize(b.ctx).Val()-finished)
	}
}
