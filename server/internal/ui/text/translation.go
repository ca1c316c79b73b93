package text

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes    = 1 << 20
	maxWordingBytes = 600
)

// translation is what one file says.
type translation struct {
	tag      language.Tag
	plurals  plurals
	messages map[string]*i18n.Message
}

// readTranslation returns the wordings that are right, and an error that names every other.
func readTranslation(name string, content []byte) (t translation, err error) {
	if t.tag, err = tagOf(name); err == nil {
		t.plurals, err = pluralsOf(t.tag)
	}
	var values map[string]any
	if err == nil {
		values, err = decode(content)
	}
	if err != nil {
		return t, fmt.Errorf("%s: %w", name, err)
	}
	t.messages = map[string]*i18n.Message{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if message, mistake := t.read(key, values[key]); mistake != nil {
			err = errors.Join(err, fmt.Errorf("%s: %q: %w", name, key, mistake))
		} else {
			t.messages[key] = message
		}
	}
	return t, err
}

// tagOf reads a name such as "fr.toml" or "ours.pt-BR.toml".
func tagOf(name string) (language.Tag, error) {
	stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	tag, err := language.Parse(stem[strings.LastIndex(stem, ".")+1:])
	if err != nil || tag.IsRoot() {
		return tag, errors.New("name the file after its language's tag, as in fr.toml or pt-BR.toml")
	}
	return tag, nil
}

func decode(content []byte) (values map[string]any, err error) {
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("the file is over %d bytes", maxFileBytes)
	}
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil {
		return nil, err
	}
	if err = toml.Unmarshal(content, &values); err == nil && len(values) == 0 {
		err = errors.New("the file has no wordings")
	}
	return values, err
}

// read checks a key's value against the English.
func (t translation) read(key string, value any) (*i18n.Message, error) {
	original := originals[key]
	table, isTable := value.(map[string]any)
	switch {
	case original == nil && isTable:
		return nil, errors.New(`unknown key; a key with dots needs quotes, as in "home.title"`)
	case original == nil:
		return nil, errors.New("unknown key")
	case !isTable:
		table = map[string]any{otherForm: value}
	}
	params := paramsOf(original.Other)
	counted := slices.Contains(params, countParam)
	forms := map[string]string{}
	for _, form := range slices.Sorted(maps.Keys(table)) {
		wording, isString := table[form].(string)
		switch {
		case !t.plurals.has(form):
			return nil, fmt.Errorf("unknown plural form %q; this language has %s", form, t.plurals)
		case form != otherForm && !counted:
			return nil, fmt.Errorf("the plural form %q is of no use, as this text has no count", form)
		case !isString:
			return nil, errors.New("a wording must be in quotes")
		}
		if err := checkWording(wording, params, t.plurals.standsForOneNumber(form)); err != nil && len(table) > 1 {
			return nil, fmt.Errorf("form %q: %w", form, err)
		} else if err != nil {
			return nil, err
		}
		forms[form] = wording
	}
	for _, form := range allForms {
		if forms[form] == "" && t.plurals.needs(form) && (counted || form == otherForm) {
			return nil, fmt.Errorf("missing plural form %q; this language has %s", form, t.plurals)
		}
	}
	return messageOf(key, forms), nil
}

// checkWording lets nothing through that a template could run, but for the text's own arguments.
func checkWording(wording string, params []string, countIsImplied bool) error {
	switch {
	case strings.TrimSpace(wording) == "":
		return errors.New("the wording is empty; leave the key out to keep the English")
	case len(wording) > maxWordingBytes:
		return fmt.Errorf("the wording is over %d bytes", maxWordingBytes)
	case strings.Contains(wording, "{{{") || strings.Contains(paramPattern.ReplaceAllString(wording, "_"), "{{"):
		return errors.New("only an argument, written as {{.name}}, may stand in double braces")
	}
	named := paramsOf(wording)
	for _, param := range named {
		if !slices.Contains(params, param) {
			return fmt.Errorf("unknown argument {{.%s}}; the text's arguments are %v", param, params)
		}
	}
	for _, param := range params {
		if !slices.Contains(named, param) && (param != countParam || !countIsImplied) {
			return fmt.Errorf("missing argument {{.%s}}", param)
		}
	}
	return nil
}
