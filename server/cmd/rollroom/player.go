package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/api/operator"
	"github.com/rollroom/rollroom/server/internal/moderation"
)

type playerCommand struct {
	Show   playerShowCommand   `cmd:"" default:"withargs" help:"Look a player up by id or name."`
	Rename playerRenameCommand `cmd:"" help:"Change a player's name."`
	Ban    playerBanCommand    `cmd:"" help:"Keep a player from playing for a time."`
	Unban  playerUnbanCommand  `cmd:"" help:"End a ban."`
	Log    playerLogCommand    `cmd:"" help:"List what operators have done, newest first."`
}

var playerListing = listing[moderation.Player]{
	head: "PLAYER\tRATING\tLAST SEEN\tGAME\tNAME\tBAN",
	cells: func(p moderation.Player) []string {
		rating, ban := strconv.Itoa(p.Rating), "-"
		if p.Provisional {
			rating += "?"
		}
		if p.Ban != nil {
			ban = "until " + when(p.Ban.Until) + ": " + quoted(p.Ban.Reason)
		}
		return []string{p.ID, rating, p.LastSeen, cmp.Or(p.Game, "-"), quoted(p.Name), ban}
	},
}

type playerShowCommand struct {
	deskFlags
	Player string `arg:"" help:"An id, or a part of a name. A search by name reads the whole store, and lists up to 50."`
}

// Run prints the players that match.
func (c *playerShowCommand) Run(ctx context.Context, std streams) error {
	return playerListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Player, error) { return desk.Find(ctx, c.Player) })
}

type playerRenameCommand struct {
	deskFlags
	Player string `arg:"" help:"The player's id."`
	Name   string `arg:"" optional:"" help:"The new name (default: one such as Brave Otter)."`
}

// Run renames a player.
func (c *playerRenameCommand) Run(ctx context.Context, std streams) error {
	return playerListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Player, error) {
		return one(desk.Rename(ctx, moderation.Renaming{Player: c.Player, Name: c.Name}))
	})
}

type playerBanCommand struct {
	deskFlags
	Player string `arg:"" help:"The player's id."`
	For    span   `required:"" placeholder:"TIME" help:"How long, such as 30m, 12h or 7d; up to 730d."`
	Reason string `required:"" placeholder:"TEXT" help:"What the player is told."`
}

// Run bans a player.
func (c *playerBanCommand) Run(ctx context.Context, std streams) error {
	return playerListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Player, error) {
		return one(desk.Ban(ctx, moderation.Banning{Player: c.Player, Reason: c.Reason, For: time.Duration(c.For)}))
	})
}

// span is a duration that can also be given in days.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	length, err := time.ParseDuration(string(text))
	if number, inDays := strings.CutSuffix(string(text), "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil {
		return fmt.Errorf("%q is not a time such as 30m, 12h or 7d", text)
	}
	*s = span(length)
	return nil
}

type playerUnbanCommand struct {
	deskFlags
	Player string `arg:"" help:"The player's id."`
}

// Run ends a ban.
func (c *playerUnbanCommand) Run(ctx context.Context, std streams) error {
	return playerListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Player, error) { return one(desk.Unban(ctx, c.Player)) })
}

var actListing = listing[moderation.Act]{
	none: "Nothing has been done.",
	head: "TIME\tACT\tPLAYER\tUNTIL\tNAME\tDETAIL",
	cells: func(a moderation.Act) []string {
		return []string{when(a.At), a.Kind, a.Player, when(a.Until), quoted(a.Name), quoted(a.Detail)}
	},
}

type playerLogCommand struct {
	deskFlags
	Player string `arg:"" optional:"" help:"A player's id (default: everybody)."`
}

// Run prints the stored acts.
func (c *playerLogCommand) Run(ctx context.Context, std streams) error {
	return actListing.ask(ctx, c.deskFlags, std, func(desk operator.Desk) ([]moderation.Act, error) { return desk.Acts(ctx, c.Player) })
}
