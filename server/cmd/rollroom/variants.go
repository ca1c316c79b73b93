package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/games/variants/stockfish"
)

const maxCountDepth = 10

type variantsCommand struct {
	File  string `arg:"" help:"An .ini file of ours or of Fairy-Stockfish's, or a folder of them."`
	Count bool   `env:"-" xor:"output" help:"Count move sequences, for each JSON line with variant, depth and perhaps fen on standard input."`
	Print string `env:"-" xor:"output" placeholder:"ID" help:"Print one variant in our own format, as a game would store it."`
}

// countQuestion is one line of input.
type countQuestion struct {
	Variant, FEN string
	Depth        *int
}

// Run lists the file's variants, unless a flag asks for something else.
func (c *variantsCommand) Run(ctx context.Context, std streams) error {
	entries, err := variants.Read(c.File)
	switch {
	case err != nil:
		return err
	case c.Count:
		return countMoves(ctx, std, entries)
	case c.Print != "":
		definition, err := definitionOf(entries, c.Print)
		if err == nil {
			_, err = fmt.Fprint(std.out, definition)
		}
		return err
	}
	table, skipped := tabwriter.NewWriter(std.out, 0, 0, 2, ' ', 0), 0
	for _, e := range entries {
		verdict := "plays"
		if e.Skipped != nil {
			verdict, skipped = "skipped: "+e.Skipped.Error(), skipped+1
		} else if e.Doubt != nil {
			verdict = "plays, but " + e.Doubt.Error()
		}
		fmt.Fprintf(table, "%s\t%s\n", e.ID, verdict)
	}
	fmt.Fprintf(table, "Playing: %d. Skipped: %d.\n", len(entries)-skipped, skipped)
	if err := table.Flush(); err != nil || skipped < len(entries) {
		return err
	}
	return errors.New("no variant can be played")
}

// definitionOf returns what a server would offer under an id: the last that plays.
func definitionOf(entries []variants.Entry, id string) (definition string, err error) {
	err = fmt.Errorf("the file has no variant %.40q", id)
	for _, e := range entries {
		if e.ID == strings.ToLower(id) && (e.Skipped == nil || err != nil) {
			definition, err = e.Variant.GetDefinition(), e.Skipped
		}
	}
	return definition, err
}

func countMoves(ctx context.Context, std streams, entries []variants.Entry) error {
	out := json.NewEncoder(std.out)
	return eachLine(ctx, std.in, func(line string) error {
		var q countQuestion
		if err := json.Unmarshal([]byte(line), &q); err != nil {
			return fmt.Errorf("each line must be one JSON object with variant and depth: %w", err)
		} else if q.Depth == nil || *q.Depth < 0 || *q.Depth > maxCountDepth {
			return fmt.Errorf("depth is a number from 0 to %d", maxCountDepth)
		}
		game, err := q.game(entries)
		if err != nil {
			return out.Encode(map[string]string{"refused": err.Error()})
		}
		nodes := sequences(ctx, game.Position(), *q.Depth)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return out.Encode(map[string]int{"nodes": nodes})
	})
}

func (q *countQuestion) game(entries []variants.Entry) (*fairy.Game, error) {
	definition, err := definitionOf(entries, q.Variant)
	if err != nil {
		return nil, err
	}
	variant, err := fairy.ParseVariant(definition)
	if err != nil {
		return nil, err
	} else if q.FEN == "" {
		return variant.Start(), nil
	}
	game, err := variant.ParseFEN(stockfish.Position(q.FEN))
	if err != nil {
		return nil, fmt.Errorf("fen: %w", err)
	}
	return game, nil
}

// sequences means nothing once ctx has ended.
func sequences(ctx context.Context, p *fairy.Position, depth int) (count int) {
	if depth == 0 || ctx.Err() != nil {
		return 1
	}
	moves := p.Moves()
	if depth == 1 {
		return len(moves)
	}
	for _, move := range moves {
		next := p.After(move)
		count += sequences(ctx, &next, depth-1)
	}
	return count
}
