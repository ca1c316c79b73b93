package variants

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/variants/stockfish"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const idRule = "up to 32 letters, digits, - and _"

var validID = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

// Entry is a variant that a file defines.
type Entry struct {
	ID string
	// Variant is nil if Skipped says why it cannot be played. Only Fairy-Stockfish's are skipped.
	Variant *stored.Variant
	Skipped error
	// Doubt, if set, is why a variant that plays may not play as its author meant.
	Doubt error
}

// read returns at least one entry.
func read(folder fs.FS, name string) ([]Entry, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), stockfish.MaxFile+1))
	if err != nil {
		return nil, err
	}
	if text := string(data); strings.TrimSpace(text) == "" {
		return nil, errors.New("the file is empty")
	} else if stockfish.Recognise(text) {
		return readForeign(text)
	}
	entry, err := readOwn(strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name))), string(data))
	return []Entry{entry}, err
}

func readOwn(id, text string) (Entry, error) {
	if !validID.MatchString(id) {
		return Entry{}, errors.New("the file's name is the variant's id: " + idRule)
	}
	rules, err := fairy.ParseVariant(text)
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{ID: id, Variant: &stored.Variant{Id: id, Name: rules.Name, Definition: text}}
	for _, kind := range rules.Kinds {
		if doubt := kind.Movement.Doubt(); doubt != nil {
			entry.Doubt = fmt.Errorf("[%c] moves as if it had a single i: %w", kind.Letter, doubt)
		}
	}
	return entry, nil
}

func readForeign(text string) (entries []Entry, _ error) {
	found, err := stockfish.Read(text)
	for _, v := range found {
		e := Entry{ID: strings.ToLower(v.ID), Skipped: v.Skipped}
		if e.Skipped == nil && !validID.MatchString(e.ID) {
			e.Skipped = errors.New("its name is its id: " + idRule)
		} else if e.Skipped == nil {
			e.Variant = &stored.Variant{Id: e.ID, Name: v.Name, Definition: v.Definition}
		}
		entries = append(entries, e)
	}
	return entries, err
}
