package engine

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTurnsMatchTheCanonicalEngine(t *testing.T) {
	for _, v := range vectors(t, "turns.jsonl") {
		game := gameAfter(t, v.DFEN, "")
		if got := sortedActions(game); !slices.Equal(got, v.First) {
			t.Errorf("%s: first actions %v, want %v", v.DFEN, got, v.First)
		}
		turns := sortedTurns(game)
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(turns, "\n")))); got != v.SHA256 {
			t.Errorf("%s: %d turns, want %d with another hash", v.DFEN, len(turns), v.Turns)
		}
		if v.After != "" {
			if got := gameAfter(t, v.DFEN, strings.Join(v.Line, " ")+" end").DFEN(); got != v.After {
				t.Errorf("%s: %v gives %s, want %s", v.DFEN, v.Line, got, v.After)
			}
		}
	}
}

func TestDangerMatchesTheCanonicalEngine(t *testing.T) {
	for _, v := range vectors(t, "danger.jsonl") {
		game := gameAfter(t, v.DFEN, "")
		if got := game.Danger(game.Mover()); got != v.Count {
			t.Errorf("%s: danger %d, want %d", v.DFEN, got, v.Count)
		}
	}
}
