package stockfish

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// position is a FEN as Fairy-Stockfish takes it, where all but the placement may be missing.
type position struct {
	placement, rights, passant, checks string
	black                              bool
	counters                           []string
}

var (
	checksField = regexp.MustCompile(`^\d\+\d$`)
	cellPattern = regexp.MustCompile(`\d+|.`)
	squareName  = regexp.MustCompile(`[a-l]\d+`)
)

func readFEN(fen string) (p position, ok bool) {
	fields := strings.Fields(fen)
	take := func(fits func(string) bool) (field string) {
		if len(fields) > 0 && fits(fields[0]) {
			field, fields = fields[0], fields[1:]
		}
		return field
	}
	wordy := func(field string) bool { return !has("0123456789+", field[0]) }
	p.placement = strings.TrimSuffix(strings.TrimSuffix(take(func(string) bool { return true }), "[]"), "[-]")
	side := take(wordy)
	p.black, p.rights, p.passant = side == "b", strings.Trim(take(wordy), "-"), strings.Trim(take(wordy), "-")
	p.checks, p.counters = take(checksField.MatchString), fields
	notNumber := func(field string) bool { return strings.Trim(field, "0123456789") != "" }
	return p, slices.Contains([]string{"", "w", "b"}, side) && len(fields) <= 2 && !slices.ContainsFunc(fields, notNumber)
}

// pieces returns the letter on each square that has one. The definition's own reader checks the placement.
func (p position) pieces() map[square]byte {
	board, rows := map[square]byte{}, strings.Split(p.placement, "/")
	for i, row := range rows {
		at := square{rank: len(rows) - 1 - i}
		for _, cell := range cellPattern.FindAllString(row, maxFiles) {
			gap, err := strconv.Atoi(cell)
			if err != nil {
				board[at], gap = cell[0], 1
			}
			at.file += gap
		}
	}
	return board
}

// Position rewrites one of Fairy-Stockfish's FENs for [fairy.Variant.ParseFEN]. It returns any other text as it is.
func Position(fen string) string {
	p, ok := readFEN(fen)
	if !ok || strings.ContainsAny(p.passant, ",@") {
		return fen
	}
	side := map[bool]string{false: "w", true: "b"}[p.black]
	counters := slices.Concat(p.counters, []string{"0", "1"}[len(p.counters):])
	return strings.Join(append([]string{p.placement, side, cmp.Or(p.rights, "-"), p.enPassant(), p.checks}, counters...), " ")
}

// enPassant names the victim, which is on one of the squares listed, or else the first piece beyond them.
func (p position) enPassant() string {
	board, names := p.pieces(), squareName.FindAllString(p.passant, maxRanks)
	if strings.Join(names, "") != p.passant || names == nil {
		return cmp.Or(p.passant, "-")
	}
	var at square
	for i, name := range names {
		rank, _ := strconv.Atoi(name[1:])
		at = square{int(name[0] - 'a'), rank - 1}
		if victim := board[at] != 0 && board[at] < 'a' == p.black; victim && len(names) == 1 {
			return "-"
		} else if victim {
			return strings.Join(slices.Delete(names, i, i+1), ",") + "@" + name
		}
	}
	for range maxRanks {
		if at.rank += map[bool]int{false: -1, true: 1}[p.black]; board[at] != 0 {
			break
		}
	}
	return strings.Join(names, ",") + "@" + at.String()
}
