package main

import (
	"context"
	"sync"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/testing/race"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestCommandsNameAGameWhoseRulesTheyLack(t *testing.T) {
	const why = `"Race" is a game written in Go, and this program does not have its rules`
	ctx, in := t.Context(), storeFlags{Redis: storetest.Redis(t)}
	s, err := server.Listen(ctx, server.Config{Listen: "127.0.0.1:0", RedisURL: in.Redis, Games: []game.Rules{race.Rules("race", nil), race.WithDice("dice")}})
	must(t, err)
	running, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(running) })
	t.Cleanup(serving.Wait)
	t.Cleanup(cancel)
	device, err := client.Dial(ctx, client.Options{URLs: []string{s.URL()}})
	must(t, err)
	t.Cleanup(device.Close)
	begin := func(variant string) string {
		must(t, device.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT, Variant: variant, Dfen: "4 4 1"}))
		return device.View().GetTable().GetGame()
	}

	for variant, verdict := range map[string]string{"race": "there are no dice to verify, and ", "dice": "the dice match their seeds, but "} {
		record := s.URL() + "/games/" + begin(variant)
		for device.View().GetTable().GetResult() == nil {
			must(t, device.Press(ctx, pb.Button_BUTTON_OK))
		}
		expect(t, &replayCommand{File: record}, "error: "+why)
		expect(t, &importCommand{URL: s.URL(), File: record}, "error: "+why)
		expect(t, &verifyCommand{Source: record}, "error: "+verdict+why)
	}

	expect(t, &roomEndCommand{roomFlags{storeFlags: in, Game: begin("race")}}, "Aborted") // by the node that holds it
	left := roomFlags{storeFlags: in, Game: begin("race")}
	device.Close()
	cancel()
	serving.Wait()
	expect(t, &roomShowCommand{left}, `"fault": "\"Race\" is a game written in Go`)
	expect(t, &roomEndCommand{left}, "error: the game was not ended: "+why)
}
