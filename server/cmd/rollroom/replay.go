package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/engine/record"
)

type replayCommand struct {
	Subject *string `enum:"white,black" placeholder:"white|black" help:"The side whose turns are stops (default: the higher rated, else white)."`
	File    string  `arg:"" help:"A JSON turn list, or - for standard input."`
}

// Run prints the record's final position, result and stops as one line of JSON.
func (c *replayCommand) Run(ctx context.Context, std streams) error {
	in := std.in
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	text := openText(ctx, in)
	defer text.Close()

	game, err := record.Read(text)
	if err != nil {
		return err
	}
	replay, err := game.Replay()
	if err != nil {
		return err
	}
	return json.NewEncoder(std.out).Encode(struct {
		Final  string        `json:"final"`
		Result string        `json:"result"`
		Stops  []record.Stop `json:"stops"`
	}{replay.Final.DFEN(), replay.Result(), replay.Stops(c.subject(game))})
}

func (c *replayCommand) subject(game *record.Record) engine.Side {
	switch {
	case c.Subject == nil:
		return game.Subject()
	case *c.Subject == engine.Black.String():
		return engine.Black
	default:
		return engine.White
	}
}
