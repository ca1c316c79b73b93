package names

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestGenerateCoversEveryPairWithCleanNames(t *testing.T) {
	seen := map[string]bool{}
	for n := range uint32(len(adjectives) * len(animals)) {
		name := Generate(math.MaxUint32 - n)
		if clean, err := Clean(name); err != nil || clean != name || seen[name] {
			t.Fatalf("%q is repeated or not clean: %v", name, err)
		}
		seen[name] = true
	}
}

func TestCleanKeepsAnyScript(t *testing.T) {
	for name, want := range map[string]string{
		"  Ada \t\n\u00a0King ":       "Ada King",
		"Zoe\u0308":                   "Zoë",
		"棋士":                          "棋士",
		"علی\u200cرضا":                "علی\u200cرضا",
		"<b>%s</b> 🎲":                 "<b>%s</b> 🎲",
		strings.Repeat("e\u0301", 24): strings.Repeat("é", 24),
	} {
		if got, err := Clean(name); got != want || err != nil {
			t.Errorf("%q gives %q, %v, want %q", name, got, err, want)
		}
	}
}

func TestCleanRefuses(t *testing.T) {
	for why, name := range map[string]string{
		"empty":          " ",
		"too long":       strings.Repeat("a", 25),
		"no letter":      "!?",
		"escape":         "a\x1b[2J",
		"reversal":       "a\u202eb",
		"invisible":      "\u3164\u115f",
		"not UTF-8":      "a\xff",
		"zero-width gap": "a\u200bb",
	} {
		if got, err := Clean(name); !errors.Is(err, errBadName) {
			t.Errorf("%s: got %q, %v", why, got, err)
		}
	}
}
