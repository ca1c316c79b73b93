package main

import (
	"fmt"
	"strings"
)

// refusals are the bad games of a file of many.
type refusals struct {
	of    int
	lines []string
}

func (r *refusals) add(game int, cause string) {
	r.lines = append(r.lines, fmt.Sprintf("game %d: %s", game, cause))
}

func (r *refusals) err() error {
	if len(r.lines) == 0 {
		return nil
	}
	return fmt.Errorf("refused %d of the %d games\n%s", len(r.lines), r.of, strings.Join(r.lines, "\n"))
}
