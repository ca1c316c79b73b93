package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// languageCommand helps whoever writes a file for serve --language.
type languageCommand struct {
	File string `arg:"" optional:"" help:"A translation to check, such as fr.toml. The keys that it leaves in English are listed."`
}

// Run prints the English file, or checks another.
func (c *languageCommand) Run(std streams) error {
	if c.File == "" {
		_, err := io.WriteString(std.out, text.EnglishFile)
		return err
	}
	_, language, err := text.Languages(nil).WithFile(c.File)
	if err != nil {
		return err
	}
	missing := language.Missing()
	fmt.Fprintf(std.err, "%s (%s) has no mistakes. Texts left in English: %d\n", language.Name(), language.Tag(), len(missing))
	for _, key := range missing {
		if _, err := fmt.Fprintln(std.out, key); err != nil {
			return err
		}
	}
	return nil
}

// environmentLocale turns a POSIX locale such as "de_AT.UTF-8@euro" into a tag.
func environmentLocale() string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	locale, _, _ = strings.Cut(locale, "@")
	locale, _, _ = strings.Cut(locale, ".")
	if locale == "C" || locale == "POSIX" {
		return ""
	}
	return strings.ReplaceAll(locale, "_", "-")
}
