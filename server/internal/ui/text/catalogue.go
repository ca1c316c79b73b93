package text

import (
	"cmp"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// EnglishFile is the catalogue's source, from which a translation starts.
//
//go:embed en.toml
var EnglishFile string

var (
	// originals are the wordings of the English file, by key.
	originals = readOriginals()
	// catalogue has the same, but for one entry in place of each prompt's slots.
	catalogue = newCatalogue()
)

// countParam is the argument that chooses among plural forms.
const countParam = "count"

var paramPattern = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// entry is one key of the catalogue.
type entry struct {
	key     string
	index   int      // among all entries
	id      string   // the key up to any "#"
	pattern string   // the English wording, with its arguments' names in it
	params  []string // those names, in order
	parts   []part   // set for a prompt
}

func readOriginals() map[string]*i18n.Message {
	file, err := i18n.ParseMessageFileBytes([]byte(EnglishFile), "en.toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		panic(err)
	}
	messages := map[string]*i18n.Message{}
	for _, message := range file.Messages {
		messages[message.ID] = message
	}
	return messages
}

func newCatalogue() map[string]*entry {
	entries := map[string]*entry{}
	for key, message := range originals {
		entries[key] = newEntry(key, message.Other)
	}
	joinPrompts(entries)
	for i, key := range slices.Sorted(maps.Keys(entries)) {
		entries[key].index = i
	}
	return entries
}

func newEntry(key, pattern string) *entry {
	id, _, _ := strings.Cut(key, "#")
	return &entry{key: key, id: id, pattern: pattern, params: paramsOf(pattern)}
}

// paramsOf returns the arguments that a wording names, each once.
func paramsOf(pattern string) (params []string) {
	for _, match := range paramPattern.FindAllStringSubmatch(pattern, -1) {
		if !slices.Contains(params, match[1]) {
			params = append(params, match[1])
		}
	}
	return params
}

// Listing describes an entry, for the manual and for tests.
type Listing struct {
	Key, ID string
	// Wording is the English, with each argument's name in braces.
	Wording string
	Params  []string
}

// List returns the whole catalogue, in the order of its keys.
func List() (all []Listing) {
	for _, e := range catalogue {
		all = append(all, Listing{e.key, e.id, paramPattern.ReplaceAllString(e.pattern, "{$1}"), e.params})
	}
	slices.SortFunc(all, func(a, b Listing) int { return cmp.Compare(a.Key, b.Key) })
	return all
}
