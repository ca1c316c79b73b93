package main

import (
	"context"
	"strings"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server"
)

func TestItPlaysToTheEnd(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	s, err := server.Listen(ctx, server.Config{Listen: "127.0.0.1:0", DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	defer func() { stop(); <-served }()

	var out strings.Builder
	onlyMoveWins := &pb.Create{Mode: pb.Mode_MODE_BOT, Dfen: "8/8/8/8/8/pk6/P7/7K w - - 0 1 PNN"}
	err = play(ctx, client.Options{URLs: []string{s.URL()}}, onlyMoveWins, &out)
	if err != nil || out.String() != "a2 b3\nYou win!\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
