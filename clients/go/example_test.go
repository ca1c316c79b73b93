package client_test

import (
	"context"
	"errors"
	"fmt"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// This needs `rollroom serve` to be running on the same machine.
func Example() {
	ctx := context.Background()
	device, err := client.Dial(ctx, client.Options{URLs: []string{"http://localhost:8080"}, Name: "example"})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer device.Close()

	// Two players on one remote. White has rolled a pawn, a knight and a bishop.
	const dfen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PNB"
	if err := device.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT, Dfen: dfen}); err != nil {
		fmt.Println(err)
		return
	}
	for _, action := range []string{"e2e4", "d1h5", "f1c4", "g1f3"} {
		err := device.Play(ctx, action)
		if refusal, ok := errors.AsType[*client.Refusal](err); ok {
			fmt.Println(action, "was refused:", refusal.Reason)
		} else if err != nil {
			fmt.Println(err)
			return
		}
	}
	fmt.Println(device.View().GetTable().GetPosition())
}
