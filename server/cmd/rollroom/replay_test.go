package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestReplayCommand(t *testing.T) {
	const (
		text = "\ufeff" + `{"initial_fen":"8/8/8/8/8/8/k7/K7 b - -","black_player":{"rating":1},"turns":[{"dice":[6,1,1],"moves":["a2a1"]}]}`
		head = `{"final":"8/8/8/8/8/8/8/k7 b - - 0 1","result":"0-1","stops":[{"turn":0,"kind":"start"},`
		end  = `{"turn":1,"kind":"end"}]}` + "\n"
	)
	path := filepath.Join(t.TempDir(), "game.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[replayCommand]string{
		{File: path}:                        head + `{"turn":1,"kind":"pre-move"},` + end,
		{File: "-", Subject: new("black")}:  head + `{"turn":1,"kind":"pre-move"},` + end,
		{File: path, Subject: new("white")}: head + end,
	} {
		var out strings.Builder
		if err := command.Run(t.Context(), streams{in: strings.NewReader(text), out: &out}); err != nil || out.String() != want {
			t.Errorf("%+v: got %q, %v, want %q", command, out.String(), err, want)
		}
	}
	if err := (&replayCommand{File: path + ".missing"}).Run(t.Context(), streams{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestImportPrintsALinkAndReplayReadsTheCopy(t *testing.T) {
	socket, _ := listenOn(t, storeFlags{Data: t.TempDir()})
	server := "http" + strings.TrimSuffix(strings.TrimPrefix(socket, "ws"), "/ws")
	upload := func(code string) (string, error) {
		var out strings.Builder
		game := strings.NewReader(`{"result":"-1","turns":[{"dice":[6,6,6]}]}`)
		err := (&importCommand{URL: server + "/", Code: code, File: "-"}).Run(t.Context(), streams{in: game, out: &out})
		return strings.TrimSpace(out.String()), err
	}
	link, err := upload("")
	must(t, err)
	_, id, _ := strings.Cut(link, "/?review=")
	var out strings.Builder
	must(t, (&replayCommand{File: server + "/imports/" + id}).Run(t.Context(), streams{out: &out}))
	if !strings.Contains(out.String(), `"result":"0-1"`) {
		t.Errorf("the copy replays as %s", out.String())
	}
	if _, err := upload("123456"); err == nil || !strings.Contains(err.Error(), "no TV has that code") {
		t.Errorf("a wrong code gives %v", err)
	}
}

func TestAFileOfManyGamesGetsALineForEach(t *testing.T) {
	const good, bad = `{"turns":[{"dice_sorted":"BBN","played_moves":["g1f3"]}]}`, `{"turns":[{"dice_sorted":"BB"}]}`
	socket, _ := listenOn(t, storeFlags{Data: t.TempDir()})
	for goodLine, run := range map[string]func(context.Context, streams) error{
		"/5N2/":     (&replayCommand{File: "-"}).Run,
		"/?review=": (&importCommand{URL: socket, File: "-"}).Run,
	} {
		for _, games := range [][]string{{good, bad, good}, {good, good}, {bad, bad}} {
			var out strings.Builder
			err := run(t.Context(), streams{in: strings.NewReader("[" + strings.Join(games, ",") + "]"), out: &out})
			if named := err != nil && strings.Contains(err.Error(), `game 2: turn 1: a roll has three dice, not 2 (in "dice_sorted")`); named != (games[1] == bad) || !named && err != nil {
				t.Errorf("%s: got %v", games, err)
			}
			lines := strings.Split(strings.TrimSpace(out.String()), "\n")
			if !slices.EqualFunc(lines, games, func(line, game string) bool { return strings.Contains(line, goodLine) == (game == good) }) {
				t.Errorf("%s: got %q", games, lines)
			}
		}
	}
}
