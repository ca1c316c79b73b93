package text

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// nameKey is the text in which a language names itself.
const nameKey = "language.name"

// English is the language of the catalogue itself.
var English = newLanguage(language.English, originals, nil)

// Language words the catalogue's texts. It never changes, and is safe for concurrent use.
type Language struct {
	tag       language.Tag
	code      string // the tag, spelled out
	messages  map[string]*i18n.Message
	fallback  *Language // words any other key
	localizer *i18n.Localizer
	fixed     []fixedText // by the index of each entry that has no arguments
}

// fixedText is worded once for everyone.
type fixedText struct {
	text  *pb.Text
	hints []*pb.Hint
}

// newLanguage takes a tag whose plural rules are known.
func newLanguage(tag language.Tag, messages map[string]*i18n.Message, fallback *Language) *Language {
	bundle := i18n.NewBundle(tag)
	for _, message := range messages {
		if hasPlurals(message) { // the library only chooses among them
			bundle.MustAddMessages(tag, message)
		}
	}
	l := &Language{tag: tag, code: tag.String(), messages: messages, fallback: fallback, localizer: i18n.NewLocalizer(bundle), fixed: make([]fixedText, len(catalogue))}
	for _, e := range catalogue {
		if len(e.params) == 0 {
			l.fixed[e.index] = fixedText{&pb.Text{Id: e.id, Text: l.fill(e, nil)}, l.hints(e, nil)}
		}
	}
	return l
}

// Tag returns the language's BCP 47 tag.
func (l *Language) Tag() string { return l.code }

// ViewTag is Tag as a view carries it: empty for English.
func (l *Language) ViewTag() string {
	if l.code == English.code {
		return ""
	}
	return l.code
}

// Name returns what the language calls itself, or its tag if its file does not say.
func (l *Language) Name() string {
	if l.messages[nameKey] == nil {
		return l.code
	}
	return l.localize(nameKey, nil, nil)
}

// Missing returns the keys that the language leaves to English, in order.
func (l *Language) Missing() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(originals)), func(key string) bool { return l.messages[key] != nil })
}

// Word returns a text as it is sent, or nil for the zero Text. Nobody may change the result.
func (l *Language) Word(t Text) *pb.Text {
	switch {
	case t.entry == nil:
		return l.Reword(t.worded)
	case len(t.args) == 0:
		return l.fixed[t.entry.index].text
	}
	args := l.wordArgs(t)
	return &pb.Text{Id: t.ID(), Text: l.fill(t.entry, args), Args: args}
}

// wording is Word's text alone.
func (l *Language) wording(t Text) string {
	if len(t.args) == 0 {
		return l.Word(t).GetText()
	}
	return l.fill(t.entry, l.wordArgs(t))
}

// Reword translates a text that is in English already. One that the catalogue does not know stays as it is.
func (l *Language) Reword(english *pb.Text) *pb.Text {
	if l == English || english == nil {
		return english
	}
	if t, known := identify(english); known {
		return l.Word(t)
	}
	return english
}

func (l *Language) wordArgs(t Text) []string {
	args := make([]string, len(t.args))
	for i, arg := range t.args {
		switch arg := arg.(type) {
		case Text:
			args[i] = l.wording(arg)
		case string:
			args[i] = l.translateArg(t.entry, t.entry.params[i], arg)
		default:
			args[i] = fmt.Sprint(arg)
		}
	}
	return args
}

// fill returns an entry's wording with its arguments in it.
func (l *Language) fill(e *entry, args []string) string {
	if e.parts != nil {
		return joinHints(l.hints(e, args))
	}
	return l.localize(e.key, e.params, args)
}

func (l *Language) localize(key string, params, args []string) string {
	message := l.messages[key]
	if message == nil {
		return l.fallback.localize(key, params, args)
	}
	wording := message.Other
	if count := slices.Index(params, countParam); count >= 0 && hasPlurals(message) {
		// A plural form that a file may leave out, such as Spanish has for millions, comes with an error and the form "other".
		wording, _ = l.localizer.Localize(&i18n.LocalizeConfig{MessageID: key, PluralCount: args[count], TemplateParser: template.IdentityParser{}})
	}
	return putArgs(wording, params, args)
}

func hasPlurals(m *i18n.Message) bool { return cmp.Or(m.Zero, m.One, m.Two, m.Few, m.Many) != "" }

// putArgs takes a wording that has been checked. A template would do the same, for a tenth of a node's time.
func putArgs(wording string, params, args []string) string {
	worded := make([]byte, 0, 256)
	for {
		before, rest, found := strings.Cut(wording, "{{.")
		if worded = append(worded, before...); !found {
			return string(worded)
		}
		var param string
		param, wording, _ = strings.Cut(rest, "}}")
		worded = append(worded, args[slices.Index(params, param)]...)
	}
}
