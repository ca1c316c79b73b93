package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/tools/load"
)

const maxArenaRun = 6 * time.Hour

type arenaLoadReport struct {
	loadReport
	Players    int     `json:"players"`
	Unpaired   int     `json:"never_paired"`
	Pairings   int     `json:"pairings"`
	WaitP50    float64 `json:"pair_wait_p50_ms"`
	WaitP99    float64 `json:"pair_wait_p99_ms"`
	WaitWorst  float64 `json:"pair_wait_max_ms"`
	LaterP50   float64 `json:"later_wait_p50_ms"`
	LaterP99   float64 `json:"later_wait_p99_ms"`
	LaterWorst float64 `json:"later_wait_max_ms"`
	AddsUp     bool    `json:"standings_add_up"`
}

func (c *loadCommand) validateArena() error {
	switch {
	case c.Arena == 0:
		return nil
	case c.Arena < 2 || c.Arena > rules.MaxArenaPlayers || c.Duration > maxArenaRun:
		return fmt.Errorf("an arena has from 2 to %d players, and runs for at most %.0f hours", rules.MaxArenaPlayers, maxArenaRun.Hours())
	case c.APIKey == "":
		return errors.New("--arena needs --api-key, to create the tournament")
	case c.Bot != "" || c.Spectators > 0:
		return errors.New("an arena has no bots and no spectators")
	}
	return nil
}

// runArena fails, after its report, if the standings do not add up.
func (c *loadCommand) runArena(ctx context.Context, urls []string, std streams) (err error) {
	key, _, _ := strings.Cut(c.APIKey, ",") // the server's variable may hold several
	arena, err := load.Hold(ctx, urls[0], key, c.DFEN, c.Duration)
	if err != nil {
		return fmt.Errorf("cannot create the arena: %w", err)
	}
	defer func() { err = errors.Join(err, arena.Cancel(context.WithoutCancel(ctx))) }()
	fmt.Fprintf(std.err, "connecting %d players for the arena %s\n", c.Arena, arena.ID)
	ledger := load.NewLedger()
	entrants, err := load.Open(ctx, c.Arena, func(ctx context.Context) (*load.Entrant, error) { return ledger.Connect(ctx, urls) })
	defer load.Close(entrants)
	if err == nil {
		err = ledger.Enter(ctx, entrants, arena.Code)
	}
	if err != nil {
		return fmt.Errorf("cannot enter the players (does the server run with --limits off?): %w", err)
	}
	r := arenaLoadReport{loadReport: c.drive(ctx, entrants, std), Players: c.Arena}
	fault := arena.Audit(context.WithoutCancel(ctx), ledger)
	_, games := ledger.Tallies()
	r.Games, r.AddsUp, r.Unpaired, r.Pairings = int64(games), fault == nil, ledger.Unpaired(), ledger.Waits.Count()
	r.WaitP50, r.WaitP99, r.WaitWorst = ledger.Waits.Millis(0.5), ledger.Waits.Millis(0.99), ledger.Waits.Millis(1)
	r.LaterP50, r.LaterP99, r.LaterWorst = ledger.LaterWaits.Millis(0.5), ledger.LaterWaits.Millis(0.99), ledger.LaterWaits.Millis(1)
	if c.JSON {
		return errors.Join(fault, json.NewEncoder(std.out).Encode(r))
	}
	_, err = fmt.Fprintf(std.out, "%d players, %d never paired, %d games finished\n%d keys, %d lost\nkey: p50 %.2f ms, p99 %.2f ms\naction: p99 %.2f ms\n"+
		"%d pairs waited: p50 %.0f ms, p99 %.0f ms, worst %.0f ms\nafter their first games: p50 %.0f ms, p99 %.0f ms, worst %.0f ms\nthe standings add up: %t\n",
		r.Players, r.Unpaired, r.Games, r.Keys, r.Lost, r.KeyP50, r.KeyP99, r.ActionP99, r.Pairings, r.WaitP50, r.WaitP99, r.WaitWorst,
		r.LaterP50, r.LaterP99, r.LaterWorst, r.AddsUp)
	return errors.Join(fault, err)
}
