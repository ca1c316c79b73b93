package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

type botTool interface {
	Run(context.Context, streams) error
}

// runBotTool parses arguments into a command and runs it.
func runBotTool(ctx context.Context, command botTool, in string, out io.Writer, args ...string) error {
	if _, err := kong.Must(command).Parse(args); err != nil {
		return err
	}
	return command.Run(ctx, streams{in: strings.NewReader(in), out: out, err: io.Discard})
}

func TestBotAnswersEachLine(t *testing.T) {
	const board = "8/8/2kN4/3p4/4P3/8/8/4K3 w - - 0 30"
	for _, c := range []struct{ args, in, out, cause string }{
		{args: "medium", in: board + " PPP\r\n\n" + board + " QQQ", out: "e4d5 d5c6\npass\n"},
		{args: "expert --think 1ms", in: board + " PPP", out: "e4d5 d5c6\n"},
		{args: "easy", in: board + " Q\n" + board, out: "pass\n", cause: "line 2: the DFEN has no dice"},
		{args: "grandmaster", cause: "exec:COMMAND"},
		{args: "exec:", cause: "needs a command"},
		{args: "easy --think=-1s", cause: "--think cannot be negative"},
		{args: "easy --join 123456", cause: "--join needs"},
	} {
		var out strings.Builder
		err := runBotTool(t.Context(), &botCommand{}, c.in, &out, strings.Fields(c.args)...)
		if out.String() != c.out || (err == nil) != (c.cause == "") || !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("%s: got %q and %v", c.args, out.String(), err)
		}
	}
}

func TestArenaPrintsJSON(t *testing.T) {
	var out strings.Builder
	err := runBotTool(t.Context(), &arenaCommand{}, "", &out, "medium", "easy", "--games=21", "--json")
	var r arenaReport
	if err != nil || json.Unmarshal([]byte(out.String()), &r) != nil ||
		r.Games != 21 || r.Wins+r.Draws+r.Losses != 21 || !(0.5 < r.Low && r.Low < r.Score && r.Score <= r.High) {
		t.Errorf("got %s and %v", out.String(), err)
	}
}

func TestPressesPrintsJSON(t *testing.T) {
	var out strings.Builder
	err := runBotTool(t.Context(), &pressesCommand{}, "", &out, "--player=medium", "--games=2", "--all", "--json")
	var r pressesReport
	if err != nil || json.Unmarshal([]byte(out.String()), &r) != nil || r.Games != 2 {
		t.Fatalf("got %s and %v", out.String(), err)
	}
	for _, row := range r.Rows {
		if row.Repair && row.PerTurn > 0.6*r.Rows[0].PerTurn {
			t.Errorf("%+v is little better than %+v", row, r.Rows[0])
		}
	}
}
