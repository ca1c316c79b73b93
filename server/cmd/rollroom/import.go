package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/rollroom/rollroom/server/internal/api/upload"
	"github.com/rollroom/rollroom/server/internal/records/archive"
)

type importCommand struct {
	URL  string `default:"http://localhost:8080" help:"The server (default: ${default})."`
	Code string `placeholder:"DIGITS" help:"Send the games to the TV that shows this code, under Trainer, Import a game."`
	File string `arg:"" help:"Rollroom records, turn lists or state maps: a file, a URL, or - for standard input."`
}

// Run uploads the file, and prints a line for each game: the link to its review, if it was taken.
func (c *importCommand) Run(ctx context.Context, std streams) error {
	file, err := readRecord(ctx, c.File, std.in, archive.Open)
	if err != nil {
		return err
	}
	if file.Len() > 1 {
		return c.sendMany(ctx, file, std)
	}
	game, err := file.Game(0)
	if err != nil {
		return err
	}
	text, err := json.Marshal(game) // which a server of any release reads
	if err != nil {
		return err
	}
	var receipt upload.Receipt
	if err := c.send(ctx, text, &receipt); err != nil {
		return err
	}
	_, err = fmt.Fprintln(std.out, receipt.Review)
	return err
}

func (c *importCommand) sendMany(ctx context.Context, file *archive.File, std streams) error {
	var report upload.Report
	if err := c.send(ctx, file.Text(), &report); err != nil {
		return err
	}
	refused := refusals{of: file.Len()}
	for _, entry := range report.Games {
		line := fmt.Sprintf("game %d was not imported", entry.Game)
		if entry.Receipt != nil {
			line = entry.Review
		} else {
			refused.add(entry.Game, entry.Error)
		}
		if _, err := fmt.Fprintln(std.out, line); err != nil {
			return err
		}
	}
	if count := report.LinkOnly(); count > 0 {
		fmt.Fprintf(std.err, "The TV's list is full, so %d of the games can be opened only by their links, for 7 days.\n", count)
	}
	return refused.err()
}

// send decodes the answer. A report of many games is JSON even if all were refused.
func (c *importCommand) send(ctx context.Context, text []byte, into any) error {
	target, err := routeURL(c.URL, "/imports?code="+url.QueryEscape(c.Code))
	if err != nil {
		return err
	}
	response, err := request(ctx, http.MethodPost, target, text)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, many := into.(*upload.Report); !many || response.Header.Get("Content-Type") != "application/json" {
		if err := refusalIn(response); err != nil {
			return err
		}
	}
	err = json.NewDecoder(response.Body).Decode(into)
	if report, many := into.(*upload.Report); err == nil && many && len(report.Games) == 0 {
		err = fmt.Errorf("its answer of %d lists no game", response.StatusCode)
	}
	if err != nil {
		return fmt.Errorf("%s does not answer as a Rollroom server: %w", c.URL, err)
	}
	return nil
}
