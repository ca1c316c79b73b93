package server

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/testing/released"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestReleasedTextIDsAreKept(t *testing.T) {
	var ids []string
	promised := released.Lines(t, "testdata", "text-ids.txt")
	for _, entry := range text.List() {
		ids = append(ids, entry.ID)
		if stem, isFamily := strings.CutSuffix(entry.ID, "*"); isFamily {
			ids = append(ids, slices.DeleteFunc(slices.Clone(promised), func(id string) bool { return !isMember(stem, id) })...)
		}
	}
	released.Kept(t, "testdata", "text-ids.txt", ids)
}

var members = map[string]*regexp.Regexp{
	"quick.":   regexp.MustCompile(`^\d+\+\d+$`),
	"promote.": regexp.MustCompile(`.`),
	"lesson.":  regexp.MustCompile(`^(move|most|twice|castle|promote|win)$`),
}

// isMember reports whether an id is one of a family. The screens' own tests see that its members are still sent.
func isMember(stem, id string) bool {
	member, ok := strings.CutPrefix(id, stem)
	return ok && members[stem] != nil && members[stem].MatchString(member)
}

func TestReleasedScreenNamesAreKept(t *testing.T) {
	var names []string
	for _, kind := range ui.Kinds() {
		names = append(names, kind.Name)
	}
	released.Kept(t, "testdata", "screens.txt", names)
}
