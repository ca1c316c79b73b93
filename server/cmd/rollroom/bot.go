package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/server/internal/tools/arena"
)

type botCommand struct {
	Entrant string      `arg:"" name:"player" help:"A level (easy, sleepy, hasty, eager, medium, careful, hard, expert, master) or exec:COMMAND."`
	Player  playerFlags `embed:""`
	Seat    seatFlags   `embed:"" group:"On a server"`
}

// Help is the command's long description.
func (*botCommand) Help() string {
	return "Reads a DFEN with dice a line, and prints the turn's actions or \"pass\" for each. " +
		"With --url it takes a seat on a server instead, labelled as a bot."
}

// Run answers each DFEN with a turn, or plays on a server.
func (c *botCommand) Run(ctx context.Context, std streams) error {
	entrant, err := c.Player.entrant(c.Entrant)
	if err != nil {
		return err
	}
	player := entrant.New()
	defer player.Close()
	random := rand.New(rand.NewPCG(c.Player.Seed, 0))
	if len(c.Seat.URL) > 0 {
		return c.Seat.play(ctx, std, c.Entrant, &arena.Seat{Player: player, Random: random})
	}
	if c.Seat.Join != "" {
		return errors.New("--join needs the server's address in --url")
	}
	if c.Seat.Queue {
		return errors.New("--queue needs the server's address in --url")
	}
	return eachLine(ctx, std.in, func(dfen string) error {
		game, err := engine.ParseDFEN(dfen)
		if err != nil {
			return err
		}
		if !game.Rolled() {
			return errors.New("the DFEN has no dice: add a seventh field such as PNB")
		}
		turn, err := player.Turn(ctx, game, random)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(std.out, arena.FormatTurn(turn))
		return err
	})
}
