// Package variants holds the fairy games that a server offers: those that it
// ships, and those in the operator's files.
package variants

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	maxFiles    = 64
	maxVariants = 256 // with the shipped ones
)

//go:embed shipped/*.ini
var shipped embed.FS

// List is in the order of the menu. Nobody may change it.
type List []*stored.Variant

// Find returns nil if no variant has that id.
func (l List) Find(id string) *stored.Variant {
	if at := l.index(id); at >= 0 {
		return l[at]
	}
	return nil
}

func (l List) index(id string) int {
	return slices.IndexFunc(l, func(v *stored.Variant) bool { return v.GetId() == id })
}

// Shipped returns the variants that every server has.
func Shipped() (list List) {
	for _, id := range []string{"menagerie", "orthodox", "capablanca", "xiangqi", "shatranj", "makruk"} {
		entries, err := read(shipped, "shipped/"+id+".ini")
		if err != nil {
			panic(err) // a test reads them
		}
		list = append(list, entries[0].Variant)
	}
	return list
}

// Load returns the shipped variants and those that play of what [Read] finds at a
// path, unless that is empty. One with an earlier one's id replaces it. It also returns
// the entries that were skipped or are in doubt.
func Load(path string) (list List, flawed []Entry, _ error) {
	if list = Shipped(); path == "" {
		return list, nil, nil
	}
	entries, err := Read(path)
	if err != nil {
		return nil, nil, err
	}
	skipped := 0
	for _, e := range entries {
		if e.Skipped != nil || e.Doubt != nil {
			flawed = append(flawed, e)
		}
		if e.Skipped != nil {
			skipped++
		} else if at := list.index(e.ID); at >= 0 {
			list[at] = e.Variant
		} else {
			list = append(list, e.Variant)
		}
	}
	switch {
	case skipped == len(entries):
		return nil, nil, fmt.Errorf("%s has no variant that can be played; %s: %w", path, flawed[0].ID, flawed[0].Skipped)
	case len(list) > maxVariants:
		return nil, nil, fmt.Errorf("%s would make %d variants, and a server offers at most %d", path, len(list), maxVariants)
	}
	return list, flawed, nil
}

// Read returns the variants of a file, or of a folder's .ini files. Each is one of
// ours or Fairy-Stockfish's. An error names the file and line.
func Read(path string) (all []Entry, _ error) {
	folder, names, err := filesAt(path)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		entries, err := read(os.DirFS(folder), name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(folder, name), err)
		}
		all = append(all, entries...)
	}
	return all, nil
}

func filesAt(path string) (folder string, names []string, _ error) {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		return filepath.Dir(path), []string{filepath.Base(path)}, nil
	}
	files, err := os.ReadDir(path)
	if err != nil {
		return "", nil, fmt.Errorf("cannot read the variants: %w", err)
	}
	for _, file := range files {
		if name := file.Name(); !strings.HasPrefix(name, ".") && strings.EqualFold(filepath.Ext(name), ".ini") {
			names = append(names, name)
		}
	}
	if len(names) == 0 || len(names) > maxFiles {
		return "", nil, fmt.Errorf("%s has %d files that end in .ini, and a folder of variants has 1 to %d", path, len(names), maxFiles)
	}
	return path, names, nil
}
