package main

import (
	"context"
	"encoding/json"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

type replayCommand struct {
	Subject *string `enum:"white,black" placeholder:"white|black" help:"The side whose turns are stops (default: the higher rated, else white)."`
	File    string  `arg:"" help:"Rollroom records, turn lists or state maps: a file, a URL, or - for standard input."`
}

// Run prints each game's final position, result and stops as one line of JSON.
// Among many, a bad game has a line too, so that the lines are in step with the games.
func (c *replayCommand) Run(ctx context.Context, std streams) error {
	file, err := readRecord(ctx, c.File, std.in, archive.Open)
	if err != nil {
		return err
	}
	subject := games.Nobody
	if c.Subject != nil {
		subject = map[string]pb.Side{"white": games.White, "black": games.Black}[*c.Subject]
	}
	out, refused := json.NewEncoder(std.out), refusals{of: file.Len()}
	for i := 0; i < file.Len() && ctx.Err() == nil; i++ {
		var line any
		if line, err = file.Summary(i, subject); err != nil && file.Len() == 1 {
			return err
		} else if err != nil {
			line = map[string]any{"game": i + 1, "error": err.Error()}
			refused.add(i+1, err.Error())
		}
		if err := out.Encode(line); err != nil {
			return err
		}
	}
	if err := context.Cause(ctx); err != nil {
		return err
	}
	return refused.err()
}
