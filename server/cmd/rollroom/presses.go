package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/rollroom/rollroom/server/internal/tools/presses"
)

const maxPressGames = 1_000_000

type pressesCommand struct {
	Entrant string      `name:"player" default:"easy" help:"Who plays both sides: a level or exec:COMMAND. easy plays at random."`
	Games   int         `default:"200" help:"Games to play."`
	Player  playerFlags `embed:""`
	HotSeat bool        `help:"Both sides share one cursor, and the board is not turned."`
	All     bool        `help:"Add every combination of rule, placements and cycling."`
	JSON    bool        `help:"Print the result as JSON."`
}

type pressesReport struct {
	Games   int          `json:"games"`
	Turns   int          `json:"turns"`
	Passes  int          `json:"passes"`
	Actions int          `json:"actions"`
	Rows    []pressesRow `json:"rows"`
}

// pressesRow gives presses as means over the turns that have an action.
type pressesRow struct {
	presses.Strategy
	PieceArrows       float64 `json:"piece_arrows"`
	DestinationArrows float64 `json:"destination_arrows"`
	OK                float64 `json:"ok"`
	PerTurn           float64 `json:"per_turn"`
	Margin            float64 `json:"margin"`
	Stranding         int     `json:"stranding"`
	Unreachable       int     `json:"unreachable"`
}

// Validate is called by the parser.
func (c *pressesCommand) Validate() error {
	if c.Games < 1 || c.Games > maxPressGames {
		return fmt.Errorf("--games is from 1 to %d", maxPressGames)
	}
	return nil
}

// Run plays the games and counts their presses under each design.
func (c *pressesCommand) Run(ctx context.Context, std streams) error {
	entrant, err := c.Player.entrant(c.Entrant)
	if err != nil {
		return err
	}
	study := presses.Study{Player: entrant.New(), Games: c.Games, Seed: c.Player.Seed, HotSeat: c.HotSeat, Strategies: presses.Designs()}
	defer study.Player.Close()
	if c.All {
		study.Strategies = append(study.Strategies, presses.Grid()...)
	}
	shown := time.Now()
	result, err := study.Run(ctx, func(games int) {
		if time.Since(shown) >= progressInterval {
			shown = time.Now()
			fmt.Fprintf(std.err, "%d of %d games\n", games, c.Games)
		}
	})
	if err != nil {
		return err
	}

	report := pressesReport{Games: result.Games, Turns: result.Turns, Passes: result.Passes, Actions: result.Actions}
	perTurn := func(n int) float64 { return float64(n) / float64(result.Turns) }
	for _, row := range result.Rows {
		report.Rows = append(report.Rows, pressesRow{
			Strategy: row.Strategy, PieceArrows: perTurn(row.Cost.Piece), DestinationArrows: perTurn(row.Cost.Destination),
			OK: perTurn(row.Cost.OK), PerTurn: perTurn(row.Cost.Total()), Margin: result.Margin(row),
			Stranding: row.Cost.Stranding, Unreachable: row.Cost.Unreachable,
		})
	}
	if c.JSON {
		return json.NewEncoder(std.out).Encode(report)
	}
	return report.write(std.out)
}

func (r *pressesReport) write(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d games: %d actions in %d turns, and %d passes. Presses are for one turn.\n\n", r.Games, r.Actions, r.Turns, r.Passes)
	fmt.Fprintln(table, "piece\tdestination\twith\tto piece\tto destination\tOK\ttotal\tstranding\tunreachable")
	for _, row := range r.Rows {
		with := "-"
		switch {
		case row.Auto:
			with = "cycling, repair, auto OK"
		case row.Repair:
			with = "cycling, repair"
		case row.Cycle:
			with = "cycling"
		}
		fmt.Fprintf(table, "%s, %s\t%s, %s\t%s\t%.2f\t%.2f\t%.2f\t%.2f ± %.2f\t%d\t%d\n",
			row.Piece.Rule, row.Piece.Placement, row.Destination.Rule, row.Destination.Placement, with,
			row.PieceArrows, row.DestinationArrows, row.OK, row.PerTurn, row.Margin, row.Stranding, row.Unreachable)
	}
	return table.Flush()
}
