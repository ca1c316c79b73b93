package text

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

const maxLanguages = 64

//go:embed *.toml
var shippedFiles embed.FS

// Languages are those that a server speaks, English first. The nil list stands for the shipped ones.
type Languages []*Language

// shipped is read when first needed. A test sees to it that these files have no mistakes.
var shipped = sync.OnceValue(func() Languages {
	all, _ := readShipped()
	return all
})

func readShipped() (all Languages, mistakes error) {
	all = Languages{English}
	files, mistakes := shippedFiles.ReadDir(".")
	for _, file := range files {
		if file.Name() == "en.toml" {
			continue
		}
		content, _ := shippedFiles.ReadFile(file.Name())
		t, err := readTranslation(file.Name(), content)
		all, mistakes = append(all, newLanguage(t.tag, t.messages, English)), errors.Join(mistakes, err)
	}
	return all, mistakes
}

// All returns the languages in the order in which a setting offers them.
func (all Languages) All() Languages {
	if all == nil {
		return shipped()
	}
	return all
}

// With returns the languages with a file's wordings in them, and the language that
// it adds or changes. The file's name gives the tag, as in "fr.toml". A regional
// file such as "es-MX.toml" starts from its parent language. The error lists each mistake.
func (all Languages) With(name string, content []byte) (Languages, *Language, error) {
	t, err := readTranslation(name, content)
	if err != nil {
		return nil, nil, err
	}
	all = slices.Clone(all.All())
	messages := t.messages
	if parent := all.lookUp(t.tag); parent != nil {
		messages = maps.Clone(parent.messages)
		if parent.tag != t.tag {
			delete(messages, nameKey)
		}
		maps.Copy(messages, t.messages)
	}
	added := newLanguage(t.tag, messages, English)
	if at := slices.IndexFunc(all, func(l *Language) bool { return l.code == added.code }); at >= 0 {
		all[at] = added
	} else if all = append(all, added); len(all) > maxLanguages {
		return nil, nil, fmt.Errorf("%s: a server speaks at most %d languages", name, maxLanguages)
	}
	return all, added, nil
}

// WithFile is With for a file on disk.
func (all Languages) WithFile(path string) (Languages, *Language, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, nil, err
	}
	return all.With(path, content)
}

// Tagged returns the language with exactly that tag, or nil.
func (all Languages) Tagged(tag string) *Language {
	if tag == "" {
		return nil
	}
	for _, l := range all.All() {
		if l.code == tag {
			return l
		}
	}
	return nil
}

// Match returns the language for a client's locale, which is English if there is none like it.
func (all Languages) Match(locale string) *Language {
	if tag, err := language.Parse(locale); err == nil {
		if l := all.lookUp(tag); l != nil {
			return l
		}
		for _, l := range all.All() {
			if written(l.tag) == written(tag) {
				return l
			}
		}
	}
	if all == nil { // spares reading the shipped files
		return English
	}
	return all[0]
}

// lookUp shortens a tag until a language in the same script has it. Unlike language.Matcher, it
// never takes one language for another that its speakers are thought to know.
func (all Languages) lookUp(tag language.Tag) *Language {
	for code := tag.String(); code != ""; code = code[:max(strings.LastIndex(code, "-"), 0)] {
		if l := all.Tagged(code); l != nil && written(l.tag) == written(tag) {
			return l
		}
	}
	return nil
}

// written names a tag's language and script, whatever its region.
func written(tag language.Tag) string {
	base, _ := tag.Base()
	script, _ := tag.Script()
	return base.String() + "-" + script.String()
}
