// This example plays a game against the easy bot, choosing at random. With a
// server running: go run ./clients/examples/go http://localhost:8080
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func main() {
	options := client.Options{URLs: os.Args[1:], Name: "Go example"}
	if err := play(context.Background(), options, &pb.Create{Mode: pb.Mode_MODE_BOT, Bot: "easy"}, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, options client.Options, game *pb.Create, out io.Writer) error {
	device, err := client.Dial(ctx, options)
	if err != nil {
		return err
	}
	defer device.Close()
	if err := errors.Join(device.Configure(ctx, &pb.Configure{AutoRoll: new(true)}), device.Create(ctx, game)); err != nil {
		return err
	}
	for {
		view, err := device.Await(ctx, func(view *pb.View) bool { return view.GetTable().GetResult() != nil || len(view.GetChoices()) > 0 })
		if err != nil {
			return err
		}
		if view.GetTable().GetResult() != nil {
			_, err := fmt.Fprintln(out, view.GetScreen().GetTitle().GetText())
			return err
		}
		square := view.GetChoices()[rand.N(len(view.GetChoices()))].GetSquare()
		point := &pb.Point{Target: &pb.Point_Square{Square: square}}
		if len(view.GetScreen().GetRows()) > 0 { // a promotion
			point.Target = &pb.Point_Row{Row: 0}
		} else if view.GetFocus().GetInHand() != "" {
			fmt.Fprintln(out, view.GetFocus().GetInHand(), square)
		}
		if err := device.Point(ctx, point); err != nil {
			return err
		}
	}
}
