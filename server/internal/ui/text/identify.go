package text

import (
	"maps"
	"slices"
	"strings"
	"sync"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// entriesByID lists the wordings that share each id, the one without a "#" first.
var entriesByID = sync.OnceValue(func() map[string][]*entry {
	byID := map[string][]*entry{}
	for _, e := range entriesOf("") {
		byID[e.id] = append(byID[e.id], e)
	}
	return byID
})

// entriesOf returns the entries whose keys start with a prefix, in the order of their keys.
func entriesOf(prefix string) (entries []*entry) {
	for _, key := range slices.Sorted(maps.Keys(catalogue)) {
		if strings.HasPrefix(key, prefix) {
			entries = append(entries, catalogue[key])
		}
	}
	return entries
}

// identify finds the entry that an English text was made from. Its wording tells
// apart those that share an id. Another release may have worded it differently,
// and then the id's plain entry serves.
func identify(english *pb.Text) (t Text, known bool) {
	for _, e := range entriesByID()[english.GetId()] {
		if len(e.params) != len(english.GetArgs()) {
			continue
		}
		worded := English.fill(e, english.GetArgs()) // empty if a count is no number
		if worded == english.GetText() || worded != "" && e.key == e.id {
			t, known = withArgs(e, english.GetArgs()), true
		}
		if worded == english.GetText() {
			break
		}
	}
	return t, known
}

func withArgs(e *entry, args []string) Text {
	t := Text{entry: e, args: make([]any, len(args))}
	for i, arg := range args {
		t.args[i] = arg
	}
	return t
}
