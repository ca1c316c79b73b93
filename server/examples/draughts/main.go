// Draughts is a Rollroom server that also offers English draughts. It shows all
// that it takes to add a board game.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server"
	"github.com/rollroom/rollroom/server/game"
)

func main() {
	listen := flag.String("listen", ":8080", "the address for players")
	data := flag.String("data", "draughts-data", "the folder that games are kept in")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	log := zap.Must(zap.NewProduction())
	err := serve(ctx, server.Config{Listen: *listen, DataDir: *data, Log: log}, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "draughts:", err)
		os.Exit(1)
	}
}

func serve(ctx context.Context, config server.Config, out io.Writer) error {
	config.Games = []game.Rules{draughts}
	s, err := server.Listen(ctx, config)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Open %s on your TV.\n", s.URL())
	return s.Serve(ctx)
}
