package fairy

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// These read the value of a setting into their first argument.

func either(into *bool, s setting, yes, no string) error {
	if !strings.EqualFold(s.value, yes) && !strings.EqualFold(s.value, no) {
		return s.errorf("%s is %s or %s, not %.24q", s.key, yes, no, s.value)
	}
	*into = strings.EqualFold(s.value, yes)
	return nil
}

func oneOf[T any](into *T, s setting, choices map[string]T) (err error) {
	if *into, err = chosen(s.value, choices); err != nil {
		return s.errorf("%s is %w", s.key, err)
	}
	return nil
}

func outcome(into *Outcome, s setting) error {
	return oneOf(into, s, map[string]Outcome{"win": Won, "loss": Lost, "draw": Drawn})
}

func number(into *int, s setting, least, most int) (err error) {
	if *into, err = numberIn(s.value, least, most); err != nil {
		return s.errorf("%s is %w", s.key, err)
	}
	return nil
}

// bySide reads "White's / Black's". One value is for both, and Black's is then read mirrored.
func bySide[T any](into *Sides[T], s setting, read func(text string, mirrored bool) (T, error)) (err error) {
	white, black, differ := strings.Cut(s.value, "/")
	if !differ {
		black = white
	}
	for side, text := range [...]string{white, black} {
		if into[side], err = read(strings.TrimSpace(text), side == 1 && !differ); err != nil {
			return s.errorf("%s: %w", s.key, err)
		}
	}
	return nil
}

func chosen[T any](text string, choices map[string]T) (T, error) {
	choice, ok := choices[strings.ToLower(text)]
	if !ok {
		return choice, fmt.Errorf("one of %s, not %.24q", strings.Join(slices.Sorted(maps.Keys(choices)), ", "), text)
	}
	return choice, nil
}

func numberIn(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("a number from %d to %d, not %.24q", least, most, text)
	}
	return n, nil
}

func isNone(text string) bool { return strings.EqualFold(text, "none") }

// words splits a list at spaces and commas.
func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
