package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestLinesAsEditorsSaveThem(t *testing.T) {
	const typed = "one \r\n\r\n\ttwö"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(typed)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{typed, "\ufeff" + typed, utf16} {
		var lines []string
		err := eachLine(t.Context(), strings.NewReader(text), func(line string) error {
			lines = append(lines, line)
			return nil
		})
		if err != nil || !slices.Equal(lines, []string{"one", "twö"}) {
			t.Errorf("%q: got %q, %v", text, lines, err)
		}
	}
}

func TestAnInterruptEndsTheWaitForALine(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	err := eachLine(ctx, io.MultiReader(strings.NewReader("first\n"), silent), func(string) error {
		interrupt()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
