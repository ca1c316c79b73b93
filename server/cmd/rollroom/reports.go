package main

import (
	"cmp"
	"context"

	"github.com/rollroom/rollroom/server/internal/api/operator"
	"github.com/rollroom/rollroom/server/internal/moderation"
)

type reportsCommand struct {
	List  reportsListCommand  `cmd:"" default:"withargs" help:"List the open reports, newest first."`
	Close reportsCloseCommand `cmd:"" help:"Mark a report as dealt with."`
}

var reportListing = listing[moderation.Report]{
	none: "There are no reports.",
	head: "REPORT\tTIME\tSTATE\tREASON\tGAME\tREPORTER\tPLAYER\tNAME",
	cells: func(r moderation.Report) []string {
		state := "open"
		if r.Closed {
			state = "closed"
		}
		return []string{r.ID, when(r.At), state, r.Reason, cmp.Or(r.Game, "-"), cmp.Or(r.Reporter, "-"), r.Player, quoted(r.Name)}
	},
}

type reportsListCommand struct {
	deskFlags
	All bool `help:"List the closed ones too."`
}

// Run prints the reports.
func (c *reportsListCommand) Run(ctx context.Context, std streams) error {
	return reportListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Report, error) { return desk.Reports(ctx, c.All) })
}

type reportsCloseCommand struct {
	deskFlags
	Report string `arg:"" help:"The report's id."`
}

// Run closes a report.
func (c *reportsCloseCommand) Run(ctx context.Context, std streams) error {
	return reportListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Report, error) { return one(desk.CloseReport(ctx, c.Report)) })
}
