package main

import (
	"strings"
	"testing"
)

func TestTurnsCommand(t *testing.T) {
	const board = "8/8/2kN4/3p4/4P3/8/8/4K3 w - - 0 30"
	for _, c := range []struct {
		danger         bool
		in, out, cause string
	}{
		{in: board + " PPP\n" + board + " QQQ\n", out: `{"turns":["e4d5 d5c6","e4e5 e5e6 e6e7"]}` + "\n" + `{"turns":[]}` + "\n"},
		{danger: true, in: "k7/8/1N6/8/8/8/8/7K w - -", out: `{"danger":91}` + "\n"},
		{in: board + " Q\n\nnonsense\n", out: `{"turns":[]}` + "\n", cause: "line 3: bad DFEN"},
		{in: board, cause: "line 1: the DFEN has no dice"},
		{danger: true, in: board + " P", cause: "must have no dice"},
		{in: strings.Repeat("8/", maxLineBytes), cause: "line 1: longer than the limit of 4 KiB"},
	} {
		var out strings.Builder
		err := (&turnsCommand{Danger: c.danger}).Run(t.Context(), streams{in: strings.NewReader(c.in), out: &out})
		if out.String() != c.out || (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.80q: got %q and %v, want %q and %q", c.in, out.String(), err, c.out, c.cause)
		}
	}
}
