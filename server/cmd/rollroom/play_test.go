package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlayKeepsOneTokenForAServer(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	url, _ := listenOn(t, storeFlags{Data: t.TempDir()})
	printed := "http" + strings.TrimSuffix(strings.TrimPrefix(url, "ws"), "/ws")

	tokensAfter := func(c playCommand) (tokens string) {
		c.URL = printed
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
