package main

import (
	"context"
	"encoding/json"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

type replayCommand struct {
	Subject *string `enum:"white,black" placeholder:"white|black" help:"The side whose turns are stops (default: the higher rated, else white)."`
	File    string  `arg:"" help:"A Rollroom record, a turn list or a state map: a file, a URL, or - for standard input."`
}

// Run prints the record's final position, result and stops as one line of JSON.
func (c *replayCommand) Run(ctx context.Context, std streams) error {
	game, err := importRecord(ctx, c.File, std.in)
	if err != nil {
		return err
	}
	played, err := game.Replay(nil)
	if err != nil {
		return err
	}
	subject := games.White
	if c.Subject == nil {
		subject = replay.Stronger(game.Script())
	} else if *c.Subject == "black" {
		subject = games.Black
	}
	return json.NewEncoder(std.out).Encode(struct {
		Final  string        `json:"final"`
		Result string        `json:"result"`
		Stops  []replay.Stop `json:"stops"`
	}{played.Final.Notation(), replay.Score(played.Result), played.Stops(subject)})
}
