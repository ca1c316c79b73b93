package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

type command interface {
	Run(context.Context, streams) error
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect runs a command, and looks for a text in its output or its error.
func expect(t *testing.T, c command, want string) string {
	t.Helper()
	var out strings.Builder
	if err := c.Run(t.Context(), streams{out: &out}); err != nil {
		out.WriteString("error: " + err.Error())
	}
	if !strings.Contains(out.String(), want) {
		t.Fatalf("%T gave %q, want %q in it", c, out.String(), want)
	}
	return out.String()
}

// listenOn starts a server.
func listenOn(t *testing.T, in storeFlags) (url string, stop func()) {
	return listenWith(t, server.Config{DataDir: in.Data, RedisURL: in.Redis})
}

func listenWith(t *testing.T, config server.Config) (url string, stop func()) {
	config.Listen = "127.0.0.1:0"
	s, err := server.Listen(t.Context(), config)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = s.Serve(ctx) })
	stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	return "ws" + strings.TrimPrefix(s.URL(), "http") + "/ws", stop
}

// serveOn starts a server, and connects a device to it.
func serveOn(t *testing.T, in storeFlags, token string) (_ *client.Client, stop func()) {
	url, stopServer := listenOn(t, in)
	device, err := client.Dial(t.Context(), client.Options{URLs: []string{url}, Token: token})
	must(t, err)
	t.Cleanup(device.Close)
	return device, func() {
		device.Close()
		stopServer()
	}
}

func startGame(t *testing.T, device *client.Client) *pb.Table {
	must(t, device.Create(t.Context(), &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT, Dfen: "4k3/8/8/8/8/8/8/K2R4 w - - 0 1 RRN"}))
	must(t, device.Play(t.Context(), "d1d5"))
	return device.View().GetTable()
}

func TestABackupMovesAGameFromTheFileToRedisAndBack(t *testing.T) {
	from, file := storeFlags{Data: t.TempDir()}, filepath.Join(t.TempDir(), "backup.gz")
	device, stop := serveOn(t, from, "")
	game, token := startGame(t, device), device.Token()
	for _, to := range []storeFlags{{Redis: storetest.Redis(t)}, {Data: t.TempDir()}} {
		stop()
		expect(t, &backupCommand{storeFlags: from, File: file}, "Saved 1 rooms")
		expect(t, &restoreCommand{storeFlags: to, File: file}, "Restored 1 rooms")
		expect(t, &restoreCommand{storeFlags: to, File: file}, "--merge")
		expect(t, &restoreCommand{storeFlags: to, File: file, Merge: true}, "Restored")

		device, stop = serveOn(t, to, token)
		must(t, device.Watch(t.Context(), game.GetCode()))
		if view := device.View(); view.GetTable().GetPosition() != game.GetPosition() || len(view.GetSeats()) != 2 {
			t.Fatalf("after the move to %v the view is %v", to, view)
		}
		from = to
	}
}

func TestADamagedBackupRestoresNothing(t *testing.T) {
	from, to, file := storeFlags{Data: t.TempDir()}, storeFlags{Data: t.TempDir()}, filepath.Join(t.TempDir(), "backup.gz")
	expect(t, &backupCommand{storeFlags: from, File: file}, "there is no store")
	device, stop := serveOn(t, from, "")
	startGame(t, device)
	stop()
	expect(t, &backupCommand{storeFlags: from, File: file}, "Saved")
	whole, err := os.ReadFile(file)
	must(t, err)

	for damaged, cause := range map[string]string{string(whole[:len(whole)-5]): "cut short", "{}": "not a Rollroom backup", "": "not a Rollroom backup"} {
		must(t, os.WriteFile(file, []byte(damaged), 0o600))
		expect(t, &restoreCommand{storeFlags: to, File: file}, cause)
	}
	expect(t, &backupCommand{storeFlags: to, File: file + ".new"}, "there is no store")
}

func TestAnOperatorInspectsAndEndsARunningGame(t *testing.T) {
	redis := storeFlags{Redis: storetest.Redis(t)}
	device, _ := serveOn(t, redis, "")
	game := startGame(t, device)
	if shown := expect(t, &roomShowCommand{roomFlags{storeFlags: redis, Game: game.GetCode()}}, `"action": "d1d5"`); strings.Contains(shown, "secret") {
		t.Errorf("the dice to come are given away: %s", shown)
	}

	end := &roomEndCommand{roomFlags{storeFlags: redis, Game: game.GetGame()}}
	expect(t, end, "Aborted")
	_, err := device.Await(t.Context(), func(v *pb.View) bool { return v.GetTable().GetResult().GetEnding() == pb.Ending_ENDING_ABORTED })
	must(t, err)
	expect(t, end, "already over")
	expect(t, &roomShowCommand{roomFlags{storeFlags: redis, Game: "nonsense"}}, `no game "nonsense"`)
}
