package entry_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
)

const (
	promotion = "a7a8=queen a7a8=rook a7a8=bishop a7a8=knight"
	knights   = "b1a3 b1c3 g1f3 g1h3"
	opening   = "b2b3 b2b4^ d2d3 d2d4^ e2e3 e2e4^" // pawn, bishop and queen dice
)

var (
	white = cursor.Board{Files: 8, Ranks: 8}
	black = cursor.Board{Files: 8, Ranks: 8, Flipped: true}

	arrows     = map[string]cursor.Direction{"up": cursor.Up, "down": cursor.Down, "left": cursor.Left, "right": cursor.Right}
	squareName = regexp.MustCompile(`[a-l]\d+`)
	victim     = regexp.MustCompile(`x(\d+)`)
)

func squares(text string) (all []cursor.Square) {
	for _, name := range squareName.FindAllString(text, -1) {
		square, _ := cursor.ParseSquare(name)
		all = append(all, square)
	}
	return all
}

func sq(name string) cursor.Square { return squares(name)[0] }

// moves reads squares followed by x3 for a capture worth 3, ^ for a double step,
// O for castling or =queen for an option.
func moves(text string) (all []entry.Move) {
	for name := range strings.FieldsSeq(text) {
		move := entry.Move{Name: name, DoubleStep: strings.Contains(name, "^"), Castling: strings.Contains(name, "O")}
		for _, square := range squares(name) {
			move.Steps = append(move.Steps, entry.Step{Square: square})
		}
		if _, option, ok := strings.Cut(name, "="); ok {
			move.Steps = append(move.Steps, entry.Step{Option: option})
		}
		if value := victim.FindStringSubmatch(name); value != nil {
			move.Capture, _ = strconv.Atoi(value[1])
		}
		all = append(all, move)
	}
	return all
}

// focus reads like "[a7] a8 queen": the path, the cursor and any option in focus.
func focus(e *entry.Entry) string {
	text := fmt.Sprint(e.Path(), e.Cursor())
	if names, focused := e.Options(); len(names) > 0 {
		text += " " + names[focused]
	}
	return text
}

// press does what a table does with a key, and returns the outcome. "=up" is a
// repeat, "@e2" points and "tick" is the timer of the automatic press.
func press(t *testing.T, e *entry.Entry, key string, auto bool) string {
	t.Helper()
	switch {
	case key == "ok" || key == "tick" && e.AutoPending():
		if move, ok := e.Completes(); ok {
			return "plays " + move.Name
		}
		map[string]func(){"ok": e.OK, "tick": e.AutoOK}[key]()
	case key == "tick":
		e.AutoOK()
	case key == "back":
		if expected := e.CanBack(auto); e.Back(auto) != expected {
			t.Errorf("CanBack said %v", expected)
		} else if !expected {
			return "menu"
		}
	case key == "menu":
		e.Menu()
	case key[0] == '@':
		if !e.Point(sq(key)) {
			return "refused " + focus(e)
		}
	default:
		name, repeat := strings.CutPrefix(key, "=")
		before, target := focus(e), e.Target(e.Cursor(), arrows[name], repeat)
		if moved := e.Arrow(arrows[name], repeat); moved != (focus(e) != before) || e.Cursor() != target {
			t.Errorf("%s from %s: moved %v to %s, with target %v", key, before, moved, focus(e), target)
		}
	}
	return focus(e)
}

type script struct{ why, moves, previous, keys, want string }

func run(t *testing.T, board cursor.Board, auto bool, scripts []script) {
	t.Helper()
	for _, s := range scripts {
		e := entry.New(board, moves(s.moves), sq(s.previous))
		got := focus(e)
		for key := range strings.FieldsSeq(s.keys) {
			got = press(t, e, key, auto)
		}
		if got != s.want {
			t.Errorf("%s: %q gives %q, want %q", s.why, s.keys, got, s.want)
		}
	}
}
