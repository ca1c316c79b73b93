package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

const maxLoadSockets = 1_000_000

type loadCommand struct {
	URL        []string      `required:"" sep:"none" placeholder:"URL" help:"A server of yours, run with --limits off. Repeat it for each node."`
	Rooms      int           `default:"100" help:"Games played at once."`
	Spectators int           `default:"0" help:"Spectators in each room."`
	Duration   time.Duration `default:"10s" help:"How long to play, once all rooms are connected."`
	Ramp       time.Duration `placeholder:"TIME" help:"Open the rooms evenly over this time, each playing at once, as a real crowd would."`
	Rate       float64       `default:"1" help:"Presses a second in each room."`
	Bot        string        `placeholder:"LEVEL" help:"Play against bots of this level, from easy to master."`
	Arena      int           `placeholder:"PLAYERS" help:"Hold an arena for this many players, in place of rooms."`
	APIKey     string        `name:"api-key" env:"ROLLROOM_API_KEY" placeholder:"KEY" help:"One of the server's keys, which --arena needs."`
	DFEN       string        `name:"dfen" help:"The position that games start from. One with few pieces makes them end sooner."`
	JSON       bool          `help:"Print the result as JSON."`
}

type loadReport struct {
	Keys      int     `json:"keys"`
	Lost      int64   `json:"lost"`
	KeyP50    float64 `json:"key_p50_ms"`
	KeyP99    float64 `json:"key_p99_ms"`
	ActionP99 float64 `json:"action_p99_ms"`
	WatchP99  float64 `json:"spectator_p99_ms"`
	Games     int64   `json:"games_finished"`
	Refused   int64   `json:"games_refused"`
}

// Validate is called by the parser.
func (c *loadCommand) Validate() error {
	if c.Rooms < 1 || c.Spectators < 0 || c.Spectators > maxLoadSockets/c.Rooms-2 {
		return fmt.Errorf("a run has at least one room, and at most %d sockets", maxLoadSockets)
	}
	if !(c.Rate >= 0.01 && c.Rate <= 1000) || c.Duration <= 0 {
		return errors.New("the rate must be from 0.01 to 1000, and the duration above 0")
	}
	if c.Ramp < 0 || c.Ramp > 0 && c.Arena > 0 {
		return errors.New("a ramp cannot be negative, and an arena has none")
	}
	return c.validateArena()
}

// Run connects the rooms, plays, and reports.
func (c *loadCommand) Run(ctx context.Context, std streams) error {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the generator's own pauses would count against the server
	urls, err := parseEach(c.URL, client.SocketURL)
	if err != nil {
		return err
	}
	if c.Arena > 0 {
		return c.runArena(ctx, urls, std)
	}
	script := &load.Script{URLs: urls, Position: c.DFEN, Spectators: c.Spectators, Bot: c.Bot}
	fmt.Fprintf(std.err, "connecting %d rooms\n", c.Rooms)
	r, err := c.play(ctx, script, std)
	if err != nil {
		return fmt.Errorf("cannot start the rooms (does the server run with --limits off?): %w", err)
	}
	r.WatchP99, r.Games, r.Refused = script.Watched.Millis(0.99), script.Finished.Load(), script.Refused.Load()
	if c.JSON {
		return json.NewEncoder(std.out).Encode(r)
	}
	_, err = fmt.Fprintf(std.out, "%d keys, %d lost, %d games finished, %d refused\nkey: p50 %.2f ms, p99 %.2f ms\naction: p99 %.2f ms, to spectators %.2f ms\n",
		r.Keys, r.Lost, r.Games, r.Refused, r.KeyP50, r.KeyP99, r.ActionP99, r.WatchP99)
	return err
}

// play opens the rooms, all first or along a ramp, and plays in those that the server takes.
func (c *loadCommand) play(ctx context.Context, script *load.Script, std streams) (loadReport, error) {
	if c.Ramp > 0 {
		more := func(offered int, _ *load.Result) bool { return offered < c.Rooms }
		result := load.Climb(ctx, load.Ramp{Gap: c.Ramp / time.Duration(c.Rooms), Interval: c.interval(), More: more, Hold: c.Duration}, script.Start)
		if failure := result.Failure.Load(); failure != nil && result.Rooms == 0 {
			return loadReport{}, *failure
		}
		return reportOn(result, std), nil
	}
	rooms, err := load.Open(ctx, c.Rooms, script.Start)
	defer load.Close(rooms)
	if err != nil {
		return loadReport{}, err
	}
	script.Watched.Reset()
	return c.drive(ctx, rooms, std), nil
}

func (c *loadCommand) interval() time.Duration { return time.Duration(float64(time.Second) / c.Rate) }

// drive plays for the duration, and reports on the keys.
func (c *loadCommand) drive(ctx context.Context, rooms []load.Room, std streams) loadReport {
	return reportOn(load.Drive(ctx, rooms, c.interval(), c.Duration, std.err), std)
}

func reportOn(result *load.Result, std streams) loadReport {
	if failure := result.Failure.Load(); failure != nil {
		fmt.Fprintf(std.err, "the first key lost: %v\n", *failure)
	}
	return loadReport{
		Keys: result.Answered(), Lost: result.Lost.Load(), KeyP50: result.Keys.Millis(0.5), KeyP99: result.Keys.Millis(0.99),
		ActionP99: result.Actions.Millis(0.99),
	}
}
