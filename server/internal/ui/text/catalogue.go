package text

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

//go:embed en.toml
var englishFile []byte

var english, catalogue = load()

// countParam is the argument that chooses among plural forms.
const countParam = "count"

var paramPattern = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// entry is one key of the catalogue.
type entry struct {
	key     string
	id      string   // the key up to any "#"
	pattern string   // the English wording, with its arguments' names in it
	params  []string // those names, in order
	parts   []part   // set for a prompt

	// Set if there are no arguments.
	fixed      *pb.Text
	fixedHints []*pb.Hint
}

func load() (*i18n.Localizer, map[string]*entry) {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	file, err := bundle.ParseMessageFileBytes(englishFile, "en.toml")
	if err != nil {
		panic(err)
	}
	entries := map[string]*entry{}
	for _, message := range file.Messages {
		entries[message.ID] = newEntry(message.ID, message.Other)
	}
	joinPrompts(entries)
	return i18n.NewLocalizer(bundle), entries
}

func init() {
	for _, e := range catalogue {
		if len(e.params) == 0 {
			e.fixed, e.fixedHints = &pb.Text{Id: e.id, Text: e.word(nil)}, e.hints(nil)
		}
	}
}

func newEntry(key, pattern string) *entry {
	e := &entry{key: key, pattern: pattern}
	e.id, _, _ = strings.Cut(key, "#")
	for _, match := range paramPattern.FindAllStringSubmatch(pattern, -1) {
		if !slices.Contains(e.params, match[1]) {
			e.params = append(e.params, match[1])
		}
	}
	return e
}

func (e *entry) word(args []string) string {
	if e.parts != nil {
		return joinHints(e.hints(args))
	}
	return localize(e.key, e.params, args)
}

func localize(key string, params, args []string) string {
	data := make(map[string]string, len(args))
	config := &i18n.LocalizeConfig{MessageID: key, TemplateData: data}
	for i, name := range params {
		if data[name] = args[i]; name == countParam {
			config.PluralCount = args[i]
		}
	}
	return english.MustLocalize(config)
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
