package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/tools/arena"
)

type seatFlags struct {
	// An operator's ROLLROOM_URL must not turn a program in the arena into a client.
	URL   []string      `sep:"none" env:"-" placeholder:"URL" help:"The server to play on. Repeat it for other nodes to fall back on."`
	Join  string        `xor:"way" placeholder:"CODE" help:"Take the open seat of this game. Without it or --queue, create a game and print its code."`
	Queue bool          `xor:"way" help:"Join the quick-match queue at any clock, and again after each game, for players who allow bots."`
	Name  string        `help:"The name that others see."`
	Pace  time.Duration `default:"600ms" help:"The pause before each roll and action, for people to follow."`
	credentialFlag
}

// play prints the code of a game that it creates, and the result of each game.
func (f *seatFlags) play(ctx context.Context, std streams, entrant string, seat *arena.Seat) error {
	device, err := dial(ctx, std, client.Options{URLs: f.URL, Credential: f.credential(), Name: "rollroom bot"})
	if err != nil {
		return err
	}
	defer device.Close()

	name := "Guest bot" // a command line is not for other players' eyes
	if !strings.HasPrefix(entrant, "exec:") {
		name = strings.ToUpper(entrant[:1]) + entrant[1:] + " bot"
	}
	if err := device.Configure(ctx, &pb.Configure{Bot: new(true), Name: new(cmp.Or(f.Name, name))}); err != nil {
		return fmt.Errorf("cannot name the bot: %w", err)
	}
	switch {
	case f.Queue:
		seat.Seek = &pb.Seek{}
		fmt.Fprintln(std.err, "waiting in the queue for a player who allows bots")
	case f.Join != "":
		if err := device.Join(ctx, strings.ReplaceAll(f.Join, " ", "")); err != nil {
			return fmt.Errorf("cannot join the game: %w", err)
		}
	default:
		if err := device.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE}); err != nil {
			return fmt.Errorf("cannot create a game: %w", err)
		}
		invitation := device.View().GetScreen().GetInvitation()
		fmt.Fprintln(std.out, invitation.GetCode())
		fmt.Fprintf(std.err, "waiting for an opponent to enter that code, or open %q\n", invitation.GetUrl())
	}

	seat.Device, seat.Pace = device, f.Pace
	seat.Finished = func(table *pb.Table, side pb.Side) { fmt.Fprintln(std.out, resultLine(table.GetResult(), side)) }
	return seat.Run(ctx)
}

// resultLine returns a line such as "won: king captured".
func resultLine(result *pb.Result, side pb.Side) string {
	ending := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(result.GetEnding().String(), "ENDING_"), "_", " "))
	switch {
	case result.GetEnding() == pb.Ending_ENDING_ABORTED:
		return ending
	case result.GetWinner() == pb.Side_SIDE_UNSPECIFIED:
		return "drawn: " + ending
	case result.GetWinner() == side:
		return "won: " + ending
	default:
		return "lost: " + ending
	}
}
