// Package variants holds the fairy games that a server offers: those that it
// ships, and those in the operator's folder.
package variants

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rollroom/rollroom/engine/fairy"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const maxFiles = 64

//go:embed shipped/*.ini
var shipped embed.FS

var validID = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)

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
		variant, err := read(shipped, "shipped/"+id+".ini")
		if err != nil {
			panic(err) // a test reads them
		}
		list = append(list, variant)
	}
	return list
}

// Load returns the shipped variants and, if folder is not empty, its .ini files.
// A file with a shipped variant's name replaces it. An error names the file and line.
func Load(folder string) (List, error) {
	list := Shipped()
	if folder == "" {
		return list, nil
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the variants: %w", err)
	}
	files = slices.DeleteFunc(files, func(f fs.DirEntry) bool {
		return strings.HasPrefix(f.Name(), ".") || !strings.EqualFold(path.Ext(f.Name()), ".ini")
	})
	if len(files) == 0 || len(files) > maxFiles {
		return nil, fmt.Errorf("%s has %d files that end in .ini, and a folder of variants has 1 to %d", folder, len(files), maxFiles)
	}
	for _, file := range files {
		variant, err := read(os.DirFS(folder), file.Name())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(folder, file.Name()), err)
		}
		if at := list.index(variant.GetId()); at >= 0 {
			list[at] = variant
		} else {
			list = append(list, variant)
		}
	}
	return list, nil
}

func read(folder fs.FS, name string) (*stored.Variant, error) {
	id := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	if !validID.MatchString(id) {
		return nil, errors.New("the file's name is the variant's id: up to 32 letters, digits, - and _")
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), fairy.MaxDefinition+1))
	if err != nil {
		return nil, err
	}
	rules, err := fairy.ParseVariant(string(text))
	if err != nil {
		return nil, err
	}
	return &stored.Variant{Id: id, Name: rules.Name, Definition: string(text)}, nil
}
