package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/rollroom/rollroom/server/internal/api/upload"
)

type importCommand struct {
	URL  string `default:"http://localhost:8080" help:"The server (default: ${default})."`
	Code string `placeholder:"DIGITS" help:"Send the game to the TV that shows this code, under Trainer, Import a game."`
	File string `arg:"" help:"A Rollroom record, a turn list or a state map: a file, a URL, or - for standard input."`
}

// Run checks the game, uploads it, and prints the link to its review.
func (c *importCommand) Run(ctx context.Context, std streams) error {
	game, err := importRecord(ctx, c.File, std.in)
	if err != nil {
		return err
	}
	text, err := json.Marshal(game)
	if err != nil {
		return err
	}
	target, err := routeURL(c.URL, "/imports?code="+url.QueryEscape(c.Code))
	if err != nil {
		return err
	}
	answer, err := fetch(ctx, http.MethodPost, target, text)
	if err != nil {
		return err
	}
	defer answer.Close()
	var receipt upload.Receipt
	if err := json.NewDecoder(answer).Decode(&receipt); err != nil {
		return fmt.Errorf("%s does not answer as a Rollroom server: %w", c.URL, err)
	}
	_, err = fmt.Fprintln(std.out, receipt.Review)
	return err
}
