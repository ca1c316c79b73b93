package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestVariantsListsCountsAndPrints(t *testing.T) {
	file := filepath.Join(t.TempDir(), "variants.ini")
	if err := os.WriteFile(file, []byte("[quick:3check]\n[house:chess]\npieceDrops = true\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	count := variantsCommand{Count: true}
	for _, c := range []struct {
		command  variantsCommand
		in, want string
	}{
		{variantsCommand{}, "", "quick  plays\nhouse  skipped: pieceDrops is not supported\nPlaying: 1. Skipped: 1.\n"},
		{variantsCommand{Print: "quick"}, "", "checks = 3\n"},
		{count, `{"variant":"quick","depth":3}`, `{"nodes":8902}`},
		{count, `{"variant":"quick","depth":1,"fen":"R3k3/8/8/8/8/8/8/4K3 b - - 0+3 1 9"}`, `{"nodes":0}`},
		{count, `{"variant":"quick","depth":1,"fen":"8/8"}`, `{"refused":"fen: the board has 8 ranks`},
		{count, `{"variant":"house","depth":1}`, `{"refused":"pieceDrops is not supported"}`},
		{count, `{"variant":"other","depth":1}`, `{"refused":"the file has no variant`},
		{count, `{"variant":"quick"}`, "line 1: depth is a number from 0 to 10"},
	} {
		var out bytes.Buffer
		c.command.File = file
		if err := c.command.Run(t.Context(), streams{in: strings.NewReader(c.in), out: &out}); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: got %q, want %q", c.in, out.String(), c.want)
		}
	}
}
