package stockfish

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// config is a variant's keys, with those that it inherits.
type config struct {
	values map[string]string
	sets   map[string][]string // of the keys of pieceTypes
	pieces map[string]piece    // by those keys
	stop   error               // a mistake that its children inherit
}

// piece is what a variant has made of a type.
type piece struct {
	letter byte // upper case
	betza  string
}

// derive applies a section to its parent.
func derive(known map[string]*config, s *section) *config {
	parent := known[s.parent]
	if s.parent == "" {
		parent = &config{values: defaults, sets: defaultSets, pieces: map[string]piece{}}
	} else if parent == nil {
		return &config{stop: fmt.Errorf("the parent %.32q is neither earlier in the file nor a built-in variant that is supported", s.parent)}
	}
	if stop := cmp.Or(parent.stop, s.garbled); stop != nil {
		return &config{stop: stop}
	}
	c := &config{values: maps.Clone(parent.values), sets: maps.Clone(parent.sets), pieces: maps.Clone(parent.pieces)}
	settings := spelledOut(s.settings)
	for _, t := range pieceTypes {
		if value, given := settings[t.key]; given {
			c.stop = cmp.Or(c.stop, c.setPiece(t, value))
			delete(settings, t.key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		c.stop = cmp.Or(c.stop, c.set(key, settings))
	}
	if c.values["doubleStep"] == "false" { // a child that allows it again has to give the regions too
		c.values["doubleStepRegionWhite"], c.values["doubleStepRegionBlack"] = "-", "-"
	} else if c.values["doubleStep"] == "true" && c.values["doubleStepRegionWhite"] == "-" && c.values["doubleStepRegionBlack"] == "-" {
		c.values["doubleStep"] = "false"
	}
	return c
}

// spelledOut replaces each key that stands for others.
func spelledOut(settings map[string]string) map[string]string {
	all, rest := map[string]string{}, maps.Clone(settings)
	expand := func(key string, means ...string) {
		if value, given := rest[key]; given {
			for _, meant := range means {
				all[meant] = value
			}
			delete(rest, key)
		}
	}
	for _, short := range shorthands {
		expand(short.key, strings.Fields(short.means)...)
	}
	for _, key := range forBothSides {
		expand(key, key+"White", key+"Black")
	}
	maps.Copy(all, rest)
	return all
}

func (c *config) set(key string, settings map[string]string) (err error) {
	value := settings[key]
	switch _, namesPieces := c.sets[key]; {
	case slices.Contains(harmless, key):
	case key == "promotionRank":
		return c.setPromotionRank(value, settings)
	case !namesPieces && !plainKeys[key]:
		return fmt.Errorf("the key %.40q is not known", key)
	case value == "":
		return fmt.Errorf("%s has no value", key)
	case strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII }):
		return fmt.Errorf("%s has a character that is not ASCII, such as a long dash or a curly quote", key)
	case namesPieces:
		if c.sets[key], err = c.typesOf(value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	default:
		c.values[key] = value
	}
	return nil
}

// setPromotionRank reads the older way to give the regions. Keys are set in
// alphabetical order, so it follows maxRank and gives way to promotionRegionWhite.
func (c *config) setPromotionRank(value string, settings map[string]string) error {
	first, _ := strconv.Atoi(value)
	last, _ := strconv.Atoi(c.values["maxRank"])
	if first < 1 || first > last || last > maxRanks {
		return fmt.Errorf("promotionRank: %.24q is not a rank of the board", value)
	}
	var white, black string
	for rank := first; rank <= last; rank++ {
		white, black = fmt.Sprint(white, " *", rank), fmt.Sprint(black, " *", last+1-rank)
	}
	c.values["promotionRegionWhite"] = cmp.Or(settings["promotionRegionWhite"], white)
	c.values["promotionRegionBlack"] = cmp.Or(settings["promotionRegionBlack"], black)
	return nil
}

// setPiece reads "n", "n:NN" or "-". Whatever had the letter is removed first, also from the promotions.
func (c *config) setPiece(t pieceType, value string) error {
	if value == "-" {
		c.remove(t.key)
		return nil
	}
	letter, betza, custom := strings.Cut(value, ":")
	if letter = strings.ToUpper(letter); len(letter) != 1 || letter[0] < 'A' || letter[0] > 'Z' || custom && !t.custom() && t.key != "king" {
		return fmt.Errorf("%s: %.24q is not a letter; only a custom piece or the king has moves after a colon", t.key, value)
	}
	if !custom {
		betza = t.betza
	}
	c.remove(c.typeOf(letter[0]))
	c.pieces[t.key] = piece{letter[0], betza}
	if t.custom() && has(betza, 'e') {
		for _, colour := range colours {
			c.sets["enPassantTypes"+colour] = append(slices.Clip(c.sets["enPassantTypes"+colour]), t.key)
		}
	}
	return nil
}

func (c *config) remove(key string) {
	delete(c.pieces, key)
	for _, colour := range colours {
		offered := slices.Clone(c.sets["promotionPieceTypes"+colour])
		c.sets["promotionPieceTypes"+colour] = slices.DeleteFunc(offered, func(t string) bool { return t == key })
	}
}

// typeOf takes an upper-case letter, and returns "" if no piece has it.
func (c *config) typeOf(letter byte) string {
	for key, p := range c.pieces {
		if p.letter == letter {
			return key
		}
	}
	return ""
}

func (c *config) typesOf(letters string) (types []string, _ error) {
	switch letters {
	case "-":
		return nil, nil
	case anyPiece:
		return []string{anyPiece}, nil
	}
	for _, letter := range []byte(strings.ToUpper(strings.ReplaceAll(letters, " ", ""))) {
		if key := c.typeOf(letter); key == "" {
			return nil, fmt.Errorf("no piece has the letter %q", letter)
		} else if !slices.Contains(types, key) {
			types = append(types, key)
		}
	}
	return types, nil
}
