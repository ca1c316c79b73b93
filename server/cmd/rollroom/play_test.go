package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server"
)

func TestPlayKeepsOneTokenForAServer(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	s, err := server.Listen(t.Context(), server.Config{Listen: "127.0.0.1:0", DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(t.Context()) }()
	t.Cleanup(func() { <-served })

	tokensAfter := func(c playCommand) (tokens string) {
		c.URL = s.URL()
		if err := c.Run(t.Context(), streams{in: strings.NewReader("q"), out: io.Discard}); err != nil {
			t.Fatal(err)
		}
		folder, _ := os.UserConfigDir()
		files, _ := filepath.Glob(filepath.Join(folder, "rollroom", "tokens", "*"))
		for _, file := range files {
			token, _ := os.ReadFile(file)
			tokens += string(token)
		}
		return tokens
	}
	guest, first, second := tokensAfter(playCommand{Guest: true}), tokensAfter(playCommand{}), tokensAfter(playCommand{Name: "Ann"})
	if guest != "" || first == "" || second != first {
		t.Errorf("the tokens were %q, %q and %q", guest, first, second)
	}
}
