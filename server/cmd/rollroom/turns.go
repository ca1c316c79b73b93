package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"github.com/rollroom/rollroom/engine"
)

type turnsCommand struct {
	Danger bool `help:"Print how many of the 216 rolls capture the king, for a DFEN without dice."`
}

// Run answers each DFEN with one flushed line of JSON.
func (c *turnsCommand) Run(ctx context.Context, std streams) error {
	out := bufio.NewWriterSize(std.out, 64<<10)
	return eachLine(ctx, std.in, func(dfen string) error {
		game, err := engine.ParseDFEN(dfen)
		switch {
		case err != nil:
			return err
		case c.Danger && game.Rolled():
			return errors.New("--danger counts every roll, so the DFEN must have no dice")
		case c.Danger:
			fmt.Fprintf(out, "{\"danger\":%d}\n", game.Danger(game.Mover()))
		case !game.Rolled():
			return errors.New("the DFEN has no dice: add a seventh field such as PNB, or use --danger")
		default:
			writeTurns(out, game)
		}
		return out.Flush()
	})
}

// writeTurns streams the answer, which can hold millions of turns. Actions need
// no escaping in JSON, and out keeps a write error for its Flush.
func writeTurns(out *bufio.Writer, game engine.Game) {
	fmt.Fprint(out, `{"turns":[`)
	opening := `"`
	for turn := range game.Turns() {
		text := append(out.AvailableBuffer(), opening...)
		for _, action := range turn {
			text = append(append(text, action.String()...), ' ')
		}
		text[len(text)-1] = '"'
		if _, err := out.Write(text); err != nil {
			return
		}
		opening = `,"`
	}
	fmt.Fprintln(out, "]}")
}
