package server

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/testing/released"
)

func TestReleasedTextIDsAreKept(t *testing.T) {
	released.Kept(t, "testdata", "text-ids.txt", todaysTextIDs(t))
}

func TestReleasedScreenNamesAreKept(t *testing.T) {
	released.Kept(t, "testdata", "screens.txt", todaysScreenNames(t))
}

func todaysScreenNames(t *testing.T) []string {
	return findInSource(t, []spelling{{"", `\b[a-z]\w*Screen += "(\w+)"`, "$1"}})
}

func todaysTextIDs(t *testing.T) []string {
	return findInSource(t, []spelling{
		{"", `\b(?:say|New|add)\(\s*"(\w+\.[\w.]+)",`, "$1"},
		{"", `\b[a-z]\w*Row += "(\w+\.[\w.]+)"`, "$1"},
		{`New("refusal."+id`, `\bRefuse\([\w.]+,\s*"(\w+)",`, "refusal.$1"},
		{`say(id+".detail"`, `\b(?:entry|toggle|setting)\((?:d, )?"([\w.]+)",`, "$1,$1.detail"},
		{`say("status."+id`, `\bpick\("(\w+)",`, "status.$1"},
		{`say("status.your_"+id`, `\bpick\("(\w+)",`, "status.your_$1"},
		{`"lesson." + l.id`, `\bid: "(\w+)", title:`, "lesson.$1,lesson.$1.task,lesson.$1.moral"},
		{`"rules."+guide[`, `\n\t\{"(\w+)", ".*",\n\t\t".*",\n\t\t"`, "rules.$1,rules.$1.1,rules.$1.2"},
		{`"rules."+guide[`, `\n\t\{"(\w+)", ".*",(?:\n\t\t".*){3}`, "rules.$1.3"},
		{`"bot."+level.String()`, `\bbot\.(\w+): +\{"`, "bot.$1,bot.$1.detail,bot.$1.variant_detail"},
		{`say("quick."+name`, `\{InitialSeconds: (\d+) \* 60, IncrementSeconds: (\d+)\}`, "quick.$1+$2"},
		{`say("promote."+option`, `\n\[[^KP]\]\nname = (.+)`, "promote.$1"},
		{"", `say\("key\."\+text`, "key.0,key.1,key.2,key.3,key.4,key.5,key.6,key.7,key.8,key.9"},
	})
}

// spelling is one way in which the source spells ids. Each match of pattern gives the
// templates in ids, in lower case, provided that the source has the glue that joins them.
type spelling struct{ glue, pattern, ids string }

// findInSource searches the server's Go files, less its tests, and the shipped variants.
func findInSource(t *testing.T, spellings []spelling) (ids []string) {
	var all strings.Builder
	must(t, fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".ini") {
			text, err := os.ReadFile(path)
			all.Write(text)
			return err
		}
		return err
	}))
	source := all.String()
	for _, s := range spellings {
		if !strings.Contains(source, s.glue) {
			continue
		}
		pattern := regexp.MustCompile(s.pattern)
		for _, match := range pattern.FindAllStringSubmatchIndex(source, -1) {
			ids = append(ids, strings.Split(strings.ToLower(string(pattern.ExpandString(nil, s.ids, source, match))), ",")...)
		}
	}
	return ids
}
