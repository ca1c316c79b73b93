package main

import (
	"bytes"
	"strings"
	"testing"
)

func askBetza(t *testing.T, line string) (string, error) {
	var out bytes.Buffer
	err := (&betzaCommand{}).Run(t.Context(), streams{in: strings.NewReader(line), out: &out})
	return strings.TrimSpace(out.String()), err
}

func TestBetzaListsMovesWithTheirClicks(t *testing.T) {
	for line, want := range map[string]string{
		`{"xbetza":"fcafmF","files":12,"ranks":12,"board":{"j10":"wX","k11":"bP"},"from":"j10"}`:                 `{"moves":[{"to":"l12","clicks":["j10","k11","l12"],"name":"j10l12xk11","captures":["k11"]}]}`,
		`{"xbetza":"feF","board":{"d4":"bP","e4":"wP"},"from":"d4","ep_right":{"victim":"e4","squares":["e3"]}}`: `{"moves":[{"to":"e3","clicks":["d4","e3"],"name":"d4e3","captures":["e4"]}]}`,
		`{"xbetza":"iW","board":{"a1":"wX"},"from":"a1","unmoved":null}`:                                         `{"moves":[]}`,
	} {
		if got, err := askBetza(t, line); got != want || err != nil {
			t.Errorf("%s: got %s, %v", line, got, err)
		}
	}
}

func TestBetzaNamesWhatIsWrong(t *testing.T) {
	for line, want := range map[string]string{
		`N`: "line 1: each line must be one JSON object",
		`{"xbetza":"xN","board":{"a1":"wN"},"from":"a1"}`:           "xbetza: character 1: 'x', lending moves",
		`{"xbetza":"WiiD","board":{"a1":"wN"},"from":"a1"}`:         `xbetza: character 2: "ii"`,
		`{"xbetza":"N","board":{"i1":"wN"},"from":"a1"}`:            `board: "i1" is not a square`,
		`{"xbetza":"N","board":{"a1":"N"},"from":"a1"}`:             "board: a piece is w or b",
		`{"xbetza":"N","board":{"a1":"wN"},"from":"a2"}`:            "no piece on a2",
		`{"xbetza":"N","files":13,"board":{"a1":"wN"},"from":"a1"}`: "2 to 12",
	} {
		if _, err := askBetza(t, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
