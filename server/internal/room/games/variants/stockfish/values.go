package stockfish

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The largest board that Fairy-Stockfish has.
const maxFiles, maxRanks = 12, 10

// reader gives a config's values their types. It keeps the first mistake, and goes on with harmless values.
type reader struct {
	*config
	files, ranks int
	err          error
}

func (r *reader) refuse(key, format string, args ...any) {
	r.err = cmp.Or(r.err, fmt.Errorf("%s: %s", key, fmt.Sprintf(format, args...)))
}

func (r *reader) oneOf(key string, choices ...string) string {
	if !slices.Contains(choices, r.values[key]) {
		r.refuse(key, "%.24q is not supported, only %s", r.values[key], strings.Join(choices, ", "))
		return choices[0]
	}
	return r.values[key]
}

func (r *reader) on(key string) bool { return r.oneOf(key, "false", "true") == "true" }

func (r *reader) result(key string) string { return r.oneOf(key, "draw", "loss", "win") }

func (r *reader) number(key string, least, most int) int {
	n, err := strconv.Atoi(r.values[key])
	if err != nil || n < least || n > most {
		r.refuse(key, "%.24q is not supported, only a number from %d to %d", r.values[key], least, most)
		return least
	}
	return n
}

// file reads a letter or a number, and counts from 0.
func (r *reader) file(key string) int {
	if value := r.values[key]; len(value) == 1 && value[0] >= 'a' && value[0] < 'a'+maxFiles {
		return int(value[0] - 'a')
	}
	return r.number(key, 1, maxFiles) - 1
}

// inSet reports whether one side's set of pieces has a type.
func (r *reader) inSet(key string, side int, piece string) bool {
	set := r.sets[key+colours[side]]
	if slices.Contains(set, anyPiece) {
		r.refuse(key, "* is not supported here")
	}
	return slices.Contains(set, piece)
}

// square counts from 0.
type square struct{ file, rank int }

func (s square) String() string { return fmt.Sprintf("%c%d", 'a'+s.file, s.rank+1) }

// region has a bit for each file, by rank.
type region [maxRanks]uint16

func (g region) has(s square) bool {
	return s.file >= 0 && s.rank >= 0 && s.rank < maxRanks && g[s.rank]>>s.file&1 != 0
}

// String writes it for a definition.
func (g region) String() string {
	var parts []string
	for rank, row := range g {
		if row == 0 || rank > 0 && g[rank-1] == row {
			continue
		}
		top := rank
		for top+1 < maxRanks && g[top+1] == row {
			top++
		}
		for file := 0; file < maxFiles; file++ {
			if first := (square{file, rank}); g.has(first) {
				for g.has(square{file + 1, rank}) {
					file++
				}
				parts = append(parts, strings.TrimSuffix(fmt.Sprint(first, "-", square{file, top}), "-"+first.String()))
			}
		}
	}
	return cmp.Or(strings.Join(parts, " "), "none")
}

// region reads squares such as "d4 *8 a*", and leaves out those that are off the board.
func (r *reader) region(key string) region { return r.regionOf(key, r.values[key]) }

func (r *reader) regionOf(key, value string) (g region) {
	for name := range strings.FieldsSeq(strings.TrimPrefix(value, "-")) {
		file, rank := int(name[0])-'a', 0
		if name[1:] != "*" {
			rank, _ = strconv.Atoi(name[1:])
		}
		if name[0] != '*' && (file < 0 || file >= maxFiles) || name[1:] != "*" && (rank < 1 || rank > maxRanks) || value[0] == '-' {
			r.refuse(key, "%.24q is not a square, a file as in a* or a rank as in *8", name)
			return region{}
		}
		row := uint16(1<<r.files - 1)
		if name[0] != '*' {
			row &= 1 << file
		}
		for at := range r.ranks {
			if rank == 0 || rank == at+1 {
				g[at] |= row
			}
		}
	}
	return g
}

func (r *reader) regions(key string) [2]region {
	return [2]region{r.region(key + "White"), r.region(key + "Black")}
}
