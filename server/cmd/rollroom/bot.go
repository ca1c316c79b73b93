package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/server/internal/arena"
)

type botCommand struct {
	Name   string      `arg:"" name:"player" help:"A level (easy, medium, hard, expert) or exec:COMMAND."`
	Player playerFlags `embed:""`
}

// Run answers each DFEN with a turn.
func (c *botCommand) Run(ctx context.Context, std streams) error {
	entrant, err := c.Player.entrant(c.Name)
	if err != nil {
		return err
	}
	player := entrant.New()
	defer player.Close()
	random := rand.New(rand.NewPCG(c.Player.Seed, 0))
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
