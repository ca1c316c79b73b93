package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

const otherForm = "other"

var allForms = []string{"zero", "one", "two", "few", "many", otherForm}

// countsTried reaches every plural form but those for fractions and millions.
const countsTried = 200

// plurals has a language's forms, and says how many of the counts tried take each.
type plurals map[string]int

// pluralsOf asks go-i18n, which does not export its rules, to word a text whose forms are their own names.
func pluralsOf(tag language.Tag) (plurals, error) {
	names := map[string]string{}
	for _, form := range allForms {
		names[form] = form
	}
	bundle := i18n.NewBundle(tag)
	if bundle.AddMessages(tag, messageOf("form", names)) != nil {
		return nil, fmt.Errorf("the plural rules of the language %q are not known", tag)
	}
	localizer := i18n.NewLocalizer(bundle)
	formOf := func(count any) string {
		return localizer.MustLocalize(&i18n.LocalizeConfig{MessageID: "form", PluralCount: count})
	}
	found := plurals{otherForm: 0, formOf(1_000_000): 0, formOf("1.5"): 0}
	for count := range countsTried {
		found[formOf(count)]++
	}
	return found, nil
}

func (p plurals) has(form string) bool {
	_, has := p[form]
	return has
}

// needs is false of a form that only fractions or millions take, which a file may leave out.
func (p plurals) needs(form string) bool { return form == otherForm || p[form] > 0 }

// standsForOneNumber holds for the German "one", but not for the Russian, which 21 also takes.
func (p plurals) standsForOneNumber(form string) bool { return p[form] == 1 }

// String lists the forms that a file must give.
func (p plurals) String() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(allForms), func(form string) bool { return !p.needs(form) }), ", ")
}

func messageOf(key string, forms map[string]string) *i18n.Message {
	return &i18n.Message{
		ID: key, Zero: forms["zero"], One: forms["one"], Two: forms["two"], Few: forms["few"], Many: forms["many"], Other: forms[otherForm],
	}
}
