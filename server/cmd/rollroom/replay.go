package main

import (
	"context"
	"encoding/json"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

type replayCommand struct {
	Subject *string `enum:"white,black" placeholder:"white|black" help:"The side whose turns are stops (default: the higher rated, else white)."`
	File    string  `arg:"" help:"Rollroom records, turn lists or state maps: a file, a URL, or - for standard input."`
}

type replayed struct {
	Final  string        `json:"final"`
	Result string        `json:"result"`
	Stops  []replay.Stop `json:"stops"`
}

// Run prints each game's final position, result and stops as one line of JSON.
// Among many, a bad game has a line too, so that the lines are in step with the games.
func (c *replayCommand) Run(ctx context.Context, std streams) error {
	file, err := readRecord(ctx, c.File, std.in, archive.Open)
	if err != nil {
		return err
	}
	out, refused := json.NewEncoder(std.out), refusals{of: file.Len()}
	for i := 0; i < file.Len() && ctx.Err() == nil; i++ {
		var line any
		if line, err = c.replay(file, i); err != nil && file.Len() == 1 {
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

func (c *replayCommand) replay(file *archive.File, index int) (*replayed, error) {
	game, played, err := file.Replay(index)
	if err != nil {
		return nil, err
	}
	subject := games.White
	if c.Subject == nil {
		subject = replay.Stronger(game.Script())
	} else if *c.Subject == "black" {
		subject = games.Black
	}
	return &replayed{played.Final.Notation(), replay.Score(played.Result), played.Stops(subject)}, nil
}
