package variants

import (
	"testing"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestTheCatalogueHasTheShippedVariantsWordsExactly(t *testing.T) {
	russian := text.Languages(nil).Tagged("ru")
	for _, file := range Shipped() {
		variant, err := fairy.ParseVariant(file.GetDefinition())
		if err != nil {
			t.Fatal(err)
		}
		all := []string{variant.Name, variant.About}
		for _, kind := range variant.Kinds {
			all = append(all, kind.Name, kind.About)
		}
		for _, words := range all {
			if russian.GameWords(words) == words {
				t.Errorf("%s: no builtin text of en.toml reads %q", file.GetId(), words)
			}
		}
	}
}
