package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/support/wait"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

// relayed plays the same rooms through their own node, then with the mover on a second, and
// then after both players have gone there and the rooms have followed. It counts both nodes' CPU.
func (b *bench) relayed() {
	store := b.redis()
	first, second := b.node("--redis", store), b.node("--redis", store)
	games := open(b, 200, arrowsOnly(first, 0).Start)
	measure := func(label string, mover, other *process) cost {
		before := b.usage(other)
		c := b.drive(mover, games, time.Second/4, runTime)
		after, keys := b.usage(other), float64(c.Answered())
		c.cpuMicros += (after.cpuMicros() - before.cpuMicros()) / keys
		c.allocations += (after.allocations() - before.allocations()) / keys
		c.print(label)
		return c
	}
	seat := func(mover, opponent *process) {
		b.must(load.Each(b.ctx, len(games), func(ctx context.Context, i int) error {
			return games[i].(*load.Game).ConnectInOrder(ctx, []string{mover.url(), opponent.url()})
		}))
	}
	direct := measure("on the room's node", first, second)
	seat(second, first)
	relayed := measure("through a second", second, first)
	if b.usage(second)["rollroom_rooms"] > 0 {
		b.must(errors.New("some rooms moved, so their keys were not relayed"))
	}
	seat(second, second)
	b.awaitRooms(second, len(games))
	moved := measure("after the rooms move", second, first)
	fmt.Printf("  relayed: %.2f ms more at the median, %.2f times the CPU; after the move: %.2f times\n",
		relayed.Keys.Millis(0.5)-direct.Keys.Millis(0.5), relayed.cpuMicros/direct.cpuMicros, moved.cpuMicros/direct.cpuMicros)
}

func (b *bench) awaitRooms(node *process, count int) {
	ctx, cancel := context.WithTimeout(b.ctx, 20*time.Second)
	defer cancel()
	for int(b.usage(node)["rollroom_rooms"]) < count {
		if !wait.For(ctx, time.Second/4) {
			b.must(errors.New("the rooms did not follow their players"))
		}
	}
}

// think is the time from one key's effect to the next key.
const think = 50 * time.Millisecond

// sigterm stops one of three nodes. Each game has its players and a spectator on different ones, and its room with White.
func (b *bench) sigterm() {
	const count, quiet = 90, 3 * time.Second
	store := b.redis()
	nodes := []*process{b.node("--redis", store), b.node("--redis", store), b.node("--redis", store)}
	games := make([]*spread, count)
	for i := range games {
		games[i] = b.spreadGame(slices.Concat(nodes[i%3:], nodes[:i%3]))
	}
	wait.For(b.ctx, time.Second) // for the nodes to learn of each other

	var calm, pauses load.Times
	b.pressAll(games, func() { wait.For(b.ctx, quiet) }, func(_ *spread, pause time.Duration) { calm.Add(pause) })
	var took time.Duration
	b.pressAll(games, func() {
		wait.For(b.ctx, time.Second/2)
		began := time.Now()
		b.must(nodes[0].stop(syscall.SIGTERM))
		took = time.Since(began)
		wait.For(b.ctx, quiet-took)
		wait.For(b.ctx, time.Second)
	}, func(g *spread, pause time.Duration) {
		if g.white.node == nodes[0] || g.black.node == nodes[0] {
			pauses.Add(pause)
		}
	})

	var elsewhere, closed int
	for _, g := range games {
		for _, v := range []*viewer{g.white, g.black, g.fan} {
			if v.node != nodes[0] {
				elsewhere, closed = elsewhere+1, closed+min(int(v.dials.Load())-1, 1)
			}
		}
	}
	fmt.Printf("  a pause is a game's longest time between two keys showing on both screens, with %v of thinking\n", think)
	fmt.Printf("  %-22s %3d games, median %.0f ms, worst %.0f ms\n", "with no fault", calm.Count(), calm.Millis(0.5), calm.Millis(1))
	fmt.Printf("  %-22s %3d games, median %.0f ms, worst %.0f ms\n", "on the stopped node", pauses.Count(), pauses.Millis(0.5), pauses.Millis(1))
	fmt.Printf("  %d of %d sockets on other nodes closed; the node stopped in %.2f s\n", closed, elsewhere, took.Seconds())
}

// viewer is the real Go client, which reconnects by itself.
type viewer struct {
	*client.Client
	node  *process // where it began
	dials atomic.Int64
}

// RoundTrip counts handshakes.
func (v *viewer) RoundTrip(request *http.Request) (*http.Response, error) {
	v.dials.Add(1)
	return http.DefaultTransport.RoundTrip(request)
}

func (b *bench) viewer(nodes []*process, first int) *viewer {
	v := &viewer{node: nodes[first]}
	options := client.Options{HTTPClient: &http.Client{Transport: v}}
	for _, node := range slices.Concat(nodes[first:], nodes[:first]) {
		options.URLs = append(options.URLs, node.url())
	}
	var err error
	v.Client, err = client.Dial(b.ctx, options)
	b.must(err)
	b.cleanups = append(b.cleanups, v.Close)
	return v
}

// spread is a timed game whose viewers began on three nodes.
type spread struct {
	white, black, fan *viewer
	presses           int
}

func (b *bench) spreadGame(nodes []*process) *spread {
	g := &spread{white: b.viewer(nodes, 0), black: b.viewer(nodes, 1), fan: b.viewer(nodes, 2)}
	b.must(g.white.Create(b.ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: threePawns, TimeControl: &pb.TimeControl{InitialSeconds: 600}}))
	b.must(g.black.Join(b.ctx, g.white.View().GetTable().GetCode()))
	b.must(g.fan.Watch(b.ctx, g.white.View().GetTable().GetGame()))
	return g
}

// pressAll has every game press keys during something, and reports each one's longest pause.
func (b *bench) pressAll(games []*spread, during func(), report func(*spread, time.Duration)) {
	var over atomic.Bool
	var pressing sync.WaitGroup
	failures := make([]error, len(games))
	for i, g := range games {
		pressing.Go(func() {
			wait.For(b.ctx, think*time.Duration(i)/time.Duration(len(games)))
			var longest time.Duration
			for !over.Load() && failures[i] == nil {
				began := time.Now()
				wait.For(b.ctx, think)
				failures[i] = g.press(b.ctx)
				longest = max(longest, time.Since(began))
			}
			report(g, longest)
		})
	}
	func() {
		defer pressing.Wait()
		defer over.Store(true)
		during()
	}()
	b.must(errors.Join(failures...))
}

// press moves White's cursor, and waits until Black sees it there.
func (g *spread) press(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	from := g.white.View().GetFocus().GetCursor()
	g.presses++
	if err := g.white.Press(ctx, []pb.Button{pb.Button_BUTTON_RIGHT, pb.Button_BUTTON_LEFT}[g.presses%2]); err != nil {
		return err
	}
	to := g.white.View().GetFocus().GetCursor()
	if to == from {
		return fmt.Errorf("a key left the cursor on %s", from)
	}
	_, err := g.black.Await(ctx, func(view *pb.View) bool { return view.GetFocus().GetCursor() == to })
	return err
}
