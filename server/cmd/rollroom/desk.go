package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/rollroom/rollroom/server/internal/api/operator"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
)

// deskFlags are shared by the commands that moderate.
type deskFlags struct {
	storeFlags
	JSON bool `help:"Print a line of JSON for each result."`
}

// withDesk reaches a file that is in use through its server, and any other store directly.
func (f deskFlags) withDesk(ctx context.Context, use func(operator.Desk) error) error {
	if dir, _ := f.dataDir(); dir != "" {
		if running, err := operator.Dial(ctx, dir); err == nil {
			return use(running)
		}
	}
	return f.withExisting(ctx, func(s store.Store, _ store.Bus) error {
		noNudge := func(context.Context, string) {} // each node watches for acts
		return use(moderation.NewDesk(s, player.NewBook(s, noNudge)))
	})
}

// listing says how to print results of a type.
type listing[T any] struct {
	none  string
	head  string
	cells func(T) []string
}

// ask prints what a request to the desk returns.
func (l listing[T]) ask(ctx context.Context, f deskFlags, std streams, request func(operator.Desk) ([]T, error)) error {
	return f.withDesk(ctx, func(desk operator.Desk) error {
		results, err := request(desk)
		switch {
		case err != nil:
			return err
		case f.JSON:
			return printJSON(std.out, results)
		default:
			return l.print(std.out, results)
		}
	})
}

func one[T any](result T, err error) ([]T, error) { return []T{result}, err }

func (l listing[T]) print(out io.Writer, results []T) error {
	if len(results) == 0 {
		_, err := fmt.Fprintln(out, l.none)
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, l.head)
	for _, result := range results {
		fmt.Fprintln(table, strings.Join(l.cells(result), "\t"))
	}
	return table.Flush()
}

func printJSON[T any](out io.Writer, results []T) error {
	for _, result := range results {
		line, err := json.Marshal(result)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, escapeUnprintable(string(line))); err != nil {
			return err
		}
	}
	return nil
}

// escapeUnprintable escapes what JSON allows and a terminal would obey, such as a change of direction.
func escapeUnprintable(line string) string {
	var escaped strings.Builder
	for _, r := range line {
		if unicode.IsPrint(r) || r > 0xffff {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		}
	}
	return escaped.String()
}

// quoted shows people's text so that it cannot steer a terminal or pass for another column.
func quoted(text string) string {
	if text == "" {
		return "-"
	}
	return strconv.Quote(text)
}

func when(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.Format(time.RFC3339)
}
