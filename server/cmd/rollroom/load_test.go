package main

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

func TestLoadPlaysEveryKeyThatIsDue(t *testing.T) {
	url, _ := listenOn(t, storeFlags{Data: t.TempDir()})
	command := loadCommand{URL: []string{url}, Rooms: 2, Spectators: 1, Rate: 50, Duration: 600 * time.Millisecond, JSON: true}
	var out strings.Builder
	must(t, command.Run(t.Context(), streams{out: &out, err: io.Discard}))
	var report loadReport
	must(t, json.Unmarshal([]byte(out.String()), &report))
	if report.Keys != 60 || report.Lost != 0 || report.KeyP50 == 0 {
		t.Fatalf("the report is %s", out.String())
	}
}

func TestLoadCountsRefusedGamesAndPlaysOn(t *testing.T) {
	for _, ramp := range []time.Duration{0, 10 * time.Millisecond} {
		url, _ := listenWith(t, server.Config{DataDir: t.TempDir(), Limits: server.Limits{Rooms: 2}})
		command := loadCommand{URL: []string{url}, Rooms: 5, Ramp: ramp, Rate: 50, Duration: 100 * time.Millisecond, JSON: true}
		var out strings.Builder
		must(t, command.Run(t.Context(), streams{out: &out, err: io.Discard}))
		var report loadReport
		must(t, json.Unmarshal([]byte(out.String()), &report))
		if report.Refused != 3 || report.Lost != 0 || ramp == 0 && report.Keys != 10 {
			t.Errorf("with a ramp of %v, the report is %s", ramp, out.String())
		}
	}
}

func TestLoadNamesAServerThatIsNotThere(t *testing.T) {
	address := "127.0.0.1:" + storetest.FreePort(t)
	command := loadCommand{URL: []string{"ws://" + address + "/ws"}, Rooms: 1, Rate: 1, Duration: time.Second}
	if err := command.Run(t.Context(), streams{err: io.Discard}); err == nil || !strings.Contains(err.Error(), address) {
		t.Fatalf("the error is %v", err)
	}
}

func TestLoadReportsOnAnArena(t *testing.T) {
	url, _ := listenWith(t, server.Config{DataDir: t.TempDir(), APIKeys: []string{"key"}})
	command := loadCommand{URL: []string{url}, Arena: 4, APIKey: "wrong", Rate: 50, Duration: 100 * time.Millisecond, JSON: true}
	if err := command.Run(t.Context(), streams{err: io.Discard}); err == nil || !strings.Contains(err.Error(), "not an API key") {
		t.Fatalf("with a wrong key, the error is %v", err)
	}
	command.APIKey = "key"
	var out strings.Builder
	must(t, command.Run(t.Context(), streams{out: &out, err: io.Discard}))
	var report arenaLoadReport
	must(t, json.Unmarshal([]byte(out.String()), &report))
	if !report.AddsUp || report.Players != 4 || report.Lost != 0 {
		t.Fatalf("the report is %s", out.String())
	}
}

func TestAnArenasPlayersGoFromGameToGameAndTheStandingsAddUp(t *testing.T) {
	const players = 6
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	url, _ := listenWith(t, server.Config{DataDir: t.TempDir(), APIKeys: []string{"key"}})
	arena, err := load.Hold(ctx, url, "key", "Qk6/8/8/8/8/8/8/7K w - - 0 1 QQQ", time.Minute)
	must(t, err)
	ledger := load.NewLedger()
	entrants, err := load.Open(ctx, players, func(ctx context.Context) (*load.Entrant, error) { return ledger.Connect(ctx, []string{url}) })
	defer load.Close(entrants)
	must(t, err)
	must(t, ledger.Enter(ctx, entrants, arena.Code))
	for games := 0; games <= players/2; _, games = ledger.Tallies() { // until someone has finished a second game
		must(t, ctx.Err())
		if failure := load.Drive(ctx, entrants, 10*time.Millisecond, 100*time.Millisecond, io.Discard).Failure.Load(); failure != nil {
			t.Fatal(*failure)
		}
	}
	must(t, arena.Audit(ctx, ledger))
	if ledger.Waits.Count() <= players/2 {
		t.Errorf("%d waits were timed", ledger.Waits.Count())
	}
}
