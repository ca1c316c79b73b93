package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLanguageListsWhatATranslationOfItsOwnOutputLacks(t *testing.T) {
	var english, missing bytes.Buffer
	must(t, (&languageCommand{}).Run(streams{out: &english}))
	file := filepath.Join(t.TempDir(), "nl.toml")
	must(t, os.WriteFile(file, []byte(strings.Replace(english.String(), `"side.white" =`, "#", 1)), 0o600))
	must(t, (&languageCommand{File: file}).Run(streams{out: &missing, err: io.Discard}))
	if missing.String() != "side.white\n" {
		t.Errorf("got %q", missing.String())
	}
}

func TestTheTerminalsLocaleComesFromTheEnvironment(t *testing.T) {
	t.Setenv("LC_MESSAGES", "")
	t.Setenv("LANG", "ja_JP.UTF-8")
	for all, want := range map[string]string{"": "ja-JP", "de_AT.UTF-8@euro": "de-AT", "de_DE@euro": "de-DE", "C.UTF-8": "", "POSIX": ""} {
		t.Setenv("LC_ALL", all)
		if got := environmentLocale(); got != want {
			t.Errorf("LC_ALL=%s gives %q, want %q", all, got, want)
		}
	}
}
