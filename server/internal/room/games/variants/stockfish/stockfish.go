// Package stockfish reads the variants.ini of Fairy-Stockfish, and converts each
// variant to a self-contained definition for [fairy.ParseVariant]. A variant is
// either converted exactly or skipped, with the key that stopped it. It is pure.
package stockfish

import (
	_ "embed"
	"fmt"
	"maps"
	"strings"
	"sync"
)

// MaxFile is the most bytes that a file can have.
const MaxFile = 1 << 20

// maxNotation bounds the work that a file takes: it is the characters of all its variants' pieces, inherited ones too.
const maxNotation = 50_000

// Variant is one section of a file.
type Variant struct {
	ID string
	// Name and Definition are empty if Skipped says why the variant cannot be played.
	Name, Definition string
	Skipped          error
}

// Recognise reports whether a file is Fairy-Stockfish's, which has no setting before its first section.
func Recognise(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !isComment(line) && (line[0] == '[' || strings.Contains(line, "=")) {
			return line[0] == '['
		}
	}
	return false
}

// Read returns every variant of a file, in order. An error is about the file as a whole, and names its line.
func Read(text string) ([]Variant, error) {
	sections, err := readSections(text)
	if err != nil {
		return nil, err
	}
	known, notation := maps.Clone(builtIn()), 0
	variants := make([]Variant, len(sections))
	for i, s := range sections {
		v := &variants[i]
		v.ID = s.name
		if known[s.name] != nil {
			v.Skipped = fmt.Errorf("the name %s is taken by an earlier or built-in variant", s.name)
			continue
		}
		known[s.name] = derive(known, s)
		for _, p := range known[s.name].pieces {
			notation += len(p.betza)
		}
		if notation > maxNotation {
			return nil, fmt.Errorf("with [%s] the variants' pieces pass %d characters of Betza, inherited ones included; split the file", s.name, maxNotation)
		}
		if v.Definition, v.Skipped = convert(title(s.name), known[s.name]); v.Skipped == nil {
			v.Name = title(s.name)
		}
	}
	return variants, nil
}

//go:embed parents.ini
var parents string

var builtIn = sync.OnceValue(func() map[string]*config {
	known := map[string]*config{}
	for key, names := range unplayableParents {
		for name := range strings.FieldsSeq(names) {
			known[name] = &config{stop: fmt.Errorf("%s, which %s has, is not supported", key, name)}
		}
	}
	sections, err := readSections(parents)
	if err != nil {
		panic(err) // a test reads them
	}
	for _, s := range sections {
		known[s.name] = derive(known, s)
	}
	return known
})

// unplayableParents lists built-in variants under a key or rule that stops them and all their children.
var unplayableParents = map[string]string{
	"pieceDrops": `crazyhouse loop chessgi bughouse koedem pocketknight placement sittuyin shouse dragon shogi minishogi
		kyotoshogi micro dobutsu gorogoro judkins torishogi euroshogi yarishogi okisakishogi supply flipello flipello10 flipersi ataxx
		capahouse checkshogi mini`,
	"blastOnCapture":              "atomic nocheckatomic atomar",
	"wallingRule":                 "amazons duck isolation isolation7x7 snailtrail joust",
	"gating":                      "seirawan cambodian karouk",
	"chess960":                    "fischerandom caparandom",
	"promotionLimit":              "grand opulent",
	"promotedPieceType":           "shoshogi wolf",
	"diagonalLines":               "janggi janggicasual janggimodern janggitraditional",
	"extinctionPseudoRoyal":       "spartan coregal",
	"stalematePieceCount":         "suicide",
	"shatarMateRule":              "shatar",
	"makpongRule":                 "makpong",
	"petrifyOnCaptureTypes":       "petrified",
	"a wall in startFen":          "gustav3 omicron troitzky",
	"a double step that promotes": "torpedo",
}
