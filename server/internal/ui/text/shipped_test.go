package text

import (
	"slices"
	"strings"
	"testing"
)

func TestShippedLanguagesHaveEveryTextArgumentAndPluralForm(t *testing.T) {
	all, mistakes := readShipped()
	if mistakes != nil {
		t.Error(mistakes)
	}
	for _, l := range all {
		if missing := l.Missing(); len(missing) > 0 {
			t.Errorf("%s.toml lacks %d texts: %s", l.Tag(), len(missing), strings.Join(missing, " "))
		}
		for key, e := range catalogue {
			for _, number := range []any{1, 2, 5, 1_000_000} {
				if worded := l.Word(New(key, slices.Repeat([]any{number}, len(e.params))...)).GetText(); worded == "" || strings.ContainsAny(worded, "{}<>") {
					t.Errorf("%s.toml: %s reads %q", l.Tag(), key, worded)
				}
			}
		}
	}
}
