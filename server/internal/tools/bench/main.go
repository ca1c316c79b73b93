// Command bench measures the server beside a bare relay, under the same traffic,
// on loopback. `make bench` runs it; docs/performance.md explains the scenarios.
//
//	bench PROGRAM [SCENARIO...]
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
)

type scenario struct {
	name    string
	run     func(*bench)
	onlyAsk bool // too long to run unasked
}

var scenarios = []scenario{
	{name: "cursor", run: (*bench).cursor},
	{name: "memory", run: (*bench).memory},
	{name: "press", run: (*bench).press, onlyAsk: true},
	{name: "rooms", run: (*bench).rooms},
	{name: "embedded", run: (*bench).embedded},
	{name: "crowd", run: (*bench).crowd},
	{name: "relayed", run: (*bench).relayed},
	{name: "nodes", run: (*bench).nodes},
	{name: "sigterm", run: (*bench).sigterm},
	{name: "bots", run: (*bench).bots},
	{name: "reconnect", run: (*bench).reconnect},
	{name: "tls", run: (*bench).tls},
	{name: "uploads", run: (*bench).uploads},
	{name: "overload", run: (*bench).overload},
	{name: "profile", run: (*bench).profile, onlyAsk: true},
	{name: "soak", run: (*bench).soak, onlyAsk: true},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 4 && os.Args[1] == relayCommand {
		log.Fatal(serveRelay(os.Args[2], os.Args[3]))
	}
	if len(os.Args) < 2 {
		log.Fatal("usage: bench PROGRAM [SCENARIO...]")
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(program string, asked []string) error {
	for _, name := range asked {
		if !slices.ContainsFunc(scenarios, func(s scenario) bool { return s.name == name }) {
			return fmt.Errorf("there is no scenario %q", name)
		}
	}
	debug.SetGCPercent(400)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	for _, s := range scenarios {
		if slices.Contains(asked, s.name) || len(asked) == 0 && !s.onlyAsk {
			fmt.Printf("\n%s\n", s.name)
			if err := (&bench{ctx: ctx, program: program}).scoped(s.run); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

// bench is one part of a scenario, and what it has started.
type bench struct {
	ctx      context.Context
	program  string
	cleanups []func()
}

// failure ends a scenario, by a panic that scoped recovers.
type failure struct{ error }

func (b *bench) must(err error) {
	if err == nil {
		err = b.ctx.Err()
	}
	if err != nil {
		panic(failure{err})
	}
}

// scoped runs a part, and then stops all that it started.
func (b *bench) scoped(part func(*bench)) (err error) {
	inner := &bench{ctx: b.ctx, program: b.program}
	defer func() {
		for _, cleanup := range slices.Backward(inner.cleanups) {
			cleanup()
		}
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	part(inner)
	return nil
}
