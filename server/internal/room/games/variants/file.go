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

	"github.com/rollroom/rollroom/engine/fairy"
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
	if text := string(data); stockfish.Recognise(text) {
		return readForeign(text)
	}
	variant, err := readOwn(strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name))), string(data))
	return []Entry{{ID: variant.GetId(), Variant: variant}}, err
}

func readOwn(id, text string) (*stored.Variant, error) {
	if !validID.MatchString(id) {
		return nil, errors.New("the file's name is the variant's id: " + idRule)
	}
	rules, err := fairy.ParseVariant(text)
	if err != nil {
		return nil, err
	}
	for _, kind := range rules.Kinds {
		if doubt := kind.Movement.Doubt(); doubt != nil {
			return nil, fmt.Errorf("the moves of [%c]: %w", kind.Letter, doubt)
		}
	}
	return &stored.Variant{Id: id, Name: rules.Name, Definition: text}, nil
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
