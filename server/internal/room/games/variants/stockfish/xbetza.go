package stockfish

import (
	"fmt"
	"slices"
	"strings"
)

// spelling is a term of XBetza, less its directions.
type spelling struct{ modes, atom string }

// spellings has one term, or for a hopper with a range, one for each distance behind its screen.
func (r ray) spellings(modes string, trails bool) (terms []spelling) {
	if r.hop == 0 || r.reach == 0 {
		return []spelling{{modes + r.modifiers(trails), r.atomWithRange()}}
	}
	for behind := 1; behind < r.reach; behind++ {
		toScreen := r
		toScreen.reach -= behind
		terms = append(terms, spelling{r.modifiers(trails) + strings.Repeat("af", behind) + modes, toScreen.atomWithRange()})
	}
	return terms
}

// spell writes rays in XBetza. enPassant says which captures are also made so, and trails
// whether first moves leave en-passant squares.
func spell(rays []ray, enPassant func(ray) bool, trails bool) string {
	var order []spelling
	steps := map[spelling][]step{}
	for _, r := range rays {
		twin := r
		twin.capture = !r.capture
		modes := "m"
		switch both := slices.Contains(rays, twin); {
		case both && r.capture:
			continue
		case both:
			modes = ""
		case r.capture && enPassant(r):
			modes = "ce"
		case r.capture:
			modes = "c"
		}
		for _, s := range r.spellings(modes, trails) {
			if steps[s] == nil {
				order = append(order, s)
			}
			steps[s] = append(steps[s], r.step)
		}
	}
	var text strings.Builder
	for _, s := range order {
		modifiers := directions(steps[s]) + s.modes
		if modifiers == "" && strings.HasSuffix(text.String(), s.atom[:1]) { // or the atom would be read as doubled
			modifiers = "mc"
		}
		text.WriteString(modifiers + s.atom)
	}
	return text.String()
}

// modifiers relies on XBetza's order: "in" leaves en-passant squares, and "ni" does not.
func (r ray) modifiers(trails bool) (text string) {
	if r.opening && trails && r.hop == 0 && (r.lame || r.reach != 1) {
		return "in"
	}
	if r.lame {
		text = "n"
	} else if r.hop != 0 {
		text = string(r.hop)
	}
	if r.opening {
		text += "i"
	}
	return text
}

func (r ray) atomWithRange() string {
	slider := map[byte]string{'W': "R", 'F': "B", 'N': "N0"}[r.atom]
	switch r.reach {
	case 0:
		return slider
	case 1:
		return string(r.atom)
	default:
		return fmt.Sprint(string(r.atom), r.reach)
	}
}

// directions names steps of one atom, or returns "" for all of them.
func directions(steps []step) (text string) {
	oblique := steps[0].x*steps[0].y != 0 && abs(steps[0].x) != abs(steps[0].y)
	if len(steps) == 8 || len(steps) == 4 && !oblique {
		return ""
	}
	for _, s := range steps {
		vertical, lateral := [...]string{"b", "", "f"}[sign(s.y)+1], [...]string{"l", "", "r"}[sign(s.x)+1]
		if oblique && abs(s.y) > abs(s.x) {
			vertical, lateral = lateral, vertical
		}
		text += vertical + lateral
	}
	return text
}

func abs(n int) int  { return max(n, -n) }
func sign(n int) int { return min(max(n, -1), 1) }
