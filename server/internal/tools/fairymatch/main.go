// Command fairymatch plays two fairy bots against each other, each of any level and any commit.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

var (
	games = flag.Int("games", 40, "games of each variant, an even number")
	think = flag.Duration("think", 20*time.Millisecond, "processor time for a move; 0 for a fixed amount of work")
	seed  = flag.Uint64("seed", 1, "decides the openings")
	only  = flag.String("variant", "", "the id of a shipped variant (default all)")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	list := variants.Shipped()
	switch {
	case flag.NArg() != 2:
		return errors.New("usage: fairymatch [flags] LEVEL[@COMMIT] LEVEL[@COMMIT]")
	case *games < 2 || *games%2 != 0:
		return errors.New("-games is an even number, from 2")
	case *only != "" && list.Find(*only) == nil:
		return fmt.Errorf("no shipped variant has the id %q", *only)
	case *only != "":
		list = variants.List{list.Find(*only)}
	}
	players := [2]*process{{name: flag.Arg(0), think: *think}, {name: flag.Arg(1), think: *think}}
	for _, p := range players {
		defer p.stop()
		if err := p.start(); err != nil {
			return err
		}
	}
	for _, variant := range list {
		tally, err := match(variant.GetDefinition(), players[0].choose, players[1].choose, *games/2, *seed)
		if err != nil {
			return fmt.Errorf("%s: %w", variant.GetId(), err)
		}
		low, high := tally.Interval()
		fmt.Printf("%s: %s won %d, drew %d and lost %d: %.1f%% (95%% interval %.1f%% to %.1f%%)\n",
			variant.GetId(), players[0].name, tally.Wins, tally.Draws, tally.Losses, 100*tally.Score(), 100*low, 100*high)
	}
	return nil
}
