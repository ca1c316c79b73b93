package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// validCommitment allows the 20 digits that a TV shows.
var validCommitment = regexp.MustCompile(`^[0-9a-f]{20,64}$`)

type verifyCommand struct {
	Commitment *string  `placeholder:"HEX" help:"The commitment that your client saw, or its first 20 digits."`
	Seed       []string `sep:"none" placeholder:"TEXT" help:"The seed that your client sent. Repeat it for both seats."`
	Source     string   `arg:"" name:"record" help:"A finished game's record: a file, a URL, or - for standard input."`
}

// Run prints what the record proves and what it does not, or nothing if it fails.
func (c *verifyCommand) Run(ctx context.Context, std streams) error {
	game, err := readRecord(ctx, c.Source, std.in, archive.Read)
	if err != nil {
		return err
	}
	notes, err := game.Check()
	if err != nil {
		return err
	}
	lines := []string{
		fmt.Sprintf("Verified. Turns: %d. Result: %s.", len(game.Turns), game.Result),
		"Commitment: " + strings.ToLower(game.Fairness.Commitment),
	}
	if c.Commitment == nil {
		notes = append(notes, "the commitment is the record's own; give the one that you saw with --commitment")
	} else if err := matchCommitment(game.Fairness, *c.Commitment); err != nil {
		return err
	} else {
		lines = append(lines, "It is the one that you saw.")
	}
	for _, seed := range c.Seed {
		seats := seatsWithSeed(game.Fairness, seed)
		if len(seats) == 0 {
			return fmt.Errorf("neither seat's seed is %q, so it had no part in the rolls", seed)
		}
		lines = append(lines, fmt.Sprintf("The seed %q is %s.", seed, strings.Join(seats, " and ")))
	}
	for _, note := range notes {
		lines = append(lines, "Note: "+note+".")
	}
	_, err = fmt.Fprintln(std.out, strings.Join(lines, "\n"))
	return err
}

func matchCommitment(fairness *archive.Fairness, seen string) error {
	seen = strings.ToLower(strings.Trim(seen, " .…"))
	if !validCommitment.MatchString(seen) {
		return errors.New("--commitment takes 20 to 64 hex digits")
	}
	if !strings.HasPrefix(strings.ToLower(fairness.Commitment), seen) {
		return fmt.Errorf("the record's commitment is %s, not the one that you saw", fairness.Commitment)
	}
	return nil
}

func seatsWithSeed(fairness *archive.Fairness, own string) (seats []string) {
	for _, side := range games.Sides {
		if seed := fairness.Seed(side); own != "" && seed.Text == own && !seed.ByServer {
			seats = append(seats, text.Side(side).String()+"'s")
		}
	}
	return seats
}
