package stockfish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
)

// converter writes one variant's definition.
type converter struct {
	reader
	start  position
	board  map[square]byte
	used   []pieceType // what can be on the board, or a rule names
	royals [2]string   // their types, or ""
	lines  []line
}

// line is one of the definition's, with the key that is to blame if it is refused.
type line struct{ text, blame string }

func convert(name string, c *config) (definition string, _ error) {
	if c.stop != nil {
		return "", c.stop
	}
	for _, group := range unsupported {
		for key := range strings.FieldsSeq(group.keys) {
			if value, given := c.values[key]; given && value != group.unless {
				return "", fmt.Errorf("%s is not supported", key)
			}
		}
	}
	w := &converter{reader: reader{config: c}}
	w.write("name", "name", name)
	for _, part := range []func(){w.setUp, w.findPieces, w.findRoyals, w.limits, w.castlings, w.race, w.extinction, w.lineUp, w.results, w.kinds} {
		if part(); w.err != nil {
			return "", w.err
		}
	}
	return w.checked()
}

// write adds a line, unless the value is one of those that go without saying.
func (w *converter) write(blame, key string, value any, usual ...string) {
	if text := fmt.Sprint(value); !slices.Contains(usual, text) {
		w.lines = append(w.lines, line{key + " = " + text, blame})
	}
}

// sided joins White's and Black's value of a key that is not about squares.
func sided(of func(side int) string) string {
	if white, black := of(0), of(1); white != black {
		return white + " / " + black
	}
	return of(0)
}

func bothRegions(regions [2]region) string { return fmt.Sprint(regions[0], " / ", regions[1]) }

func yes(on bool) string { return map[bool]string{false: "no", true: "yes"}[on] }

// checked has the definition read back. That is done with a value for every
// piece, since estimating them would be most of the time that a file takes.
func (w *converter) checked() (string, error) {
	var definition, trial strings.Builder
	for _, l := range w.lines {
		if l.text == estimated {
			trial.WriteString("value = 1\n")
			continue
		}
		definition.WriteString(l.text + "\n")
		trial.WriteString(l.text + "\n")
	}
	if _, err := fairy.ParseVariant(trial.String()); err != nil {
		var number int
		if _, missing := fmt.Sscanf(err.Error(), "line %d:", &number); missing != nil {
			return "", err
		}
		_, why, _ := strings.Cut(err.Error(), ": ")
		return "", fmt.Errorf("%s: %s", w.lines[number-1].blame, strings.TrimPrefix(why, "start: "))
	}
	return definition.String(), nil
}

func (w *converter) setUp() {
	w.files, w.ranks = w.file("maxFile")+1, w.number("maxRank", 2, maxRanks)
	w.write("maxFile", "size", fmt.Sprint(w.files, "x", w.ranks))
	start, ok := readFEN(w.values["startFen"])
	switch {
	case strings.Contains(start.placement, "*"):
		w.refuse("startFen", "walls are not supported")
	case strings.ContainsAny(start.placement, "[+~"):
		w.refuse("startFen", "pieces in hand or promoted are not supported")
	case !ok:
		w.refuse("startFen", "%.24q is not followed by the fields of a FEN", start.placement)
	case start.passant != "" || len(start.counters) > 0 && start.counters[0] != "0":
		w.refuse("startFen", "a start with en passant, or with moves already counted, is not supported")
	}
	w.start, w.board = start, start.pieces()
	w.write("startFen", "start", start.placement)
	w.write("startFen", "first", map[bool]string{false: "white", true: "black"}[start.black], "white")
}

// letter returns a type's letter as one side writes it, or 0.
func (w *converter) letter(key string, side int) byte {
	if p, defined := w.pieces[key]; defined {
		return p.letter + byte(side)*('a'-'A')
	}
	return 0
}

// count returns how many of a type a side starts with.
func (w *converter) count(key string, side int) (n int) {
	for _, letter := range w.board {
		if letter == w.letter(key, side) {
			n++
		}
	}
	return n
}

func (w *converter) promotes(key string, side int) bool {
	return w.inSet("promotionPawnTypes", side, key) || key == "pawn"
}

// findPieces leaves out what a variant only inherits, and puts the king first and the pawn last.
func (w *converter) findPieces() {
	named := slices.Clone(w.sets["extinctionPieceTypes"])
	for side, colour := range colours {
		named = append(named, w.sets["flagPiece"+colour]...)
		if slices.ContainsFunc(pieceTypes, func(t pieceType) bool { return w.count(t.key, side) > 0 && w.promotes(t.key, side) }) {
			named = append(named, w.sets["promotionPieceTypes"+colour]...)
		}
	}
	for _, t := range slices.Backward(pieceTypes) {
		if w.letter(t.key, 0) != 0 && (w.count(t.key, 0)+w.count(t.key, 1) > 0 || slices.Contains(named, t.key)) {
			w.used = append(w.used, t)
		}
	}
}

// findRoyals takes the last of a pseudo-royal kind for a royal piece, where a side can never have a second.
func (w *converter) findRoyals() {
	const key = "extinctionPseudoRoyal"
	for side := range colours {
		if w.count("king", side) > 0 {
			w.royals[side] = "king"
		}
		for _, kind := range w.sets["extinctionPieceTypes"] {
			switch count := w.count(kind, side); {
			case !w.on(key):
			case count > 1 || count == 1 && w.royals[side] != "" || kind == anyPiece || w.inSet("promotionPieceTypes", side, kind) ||
				w.values["extinctionPieceCount"] != "0":
				w.refuse(key, "it is supported only for one royal piece a side")
			case !w.on("checking") || slices.ContainsFunc(strings.Fields("checkCounting flyingGeneral perpetualCheckIllegal flagMove mustCapture"), w.on):
				w.refuse(key, "it is not supported with other rules about kings, checks or captures")
			case count == 1:
				w.royals[side] = kind
			}
		}
	}
	w.write("king", "royal", sided(func(side int) string { return cmp.Or(w.letters(w.royals[side]), "none") }), "K")
}

// letters lists those of the types that are in use.
func (w *converter) letters(keys ...string) string {
	var list []string
	for _, t := range w.used {
		if slices.Contains(keys, t.key) {
			list = append(list, string(w.letter(t.key, 0)))
		}
	}
	return strings.Join(list, " ")
}
