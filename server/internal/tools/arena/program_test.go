//go:build unix

package arena

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rollroom/rollroom/engine"
)

const opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 "

func ask(t *testing.T, player Player, dice string) (string, error) {
	t.Helper()
	game, err := engine.ParseDFEN(opening + dice)
	if err != nil {
		t.Fatal(err)
	}
	turn, err := player.Turn(t.Context(), game, nil)
	return FormatTurn(turn), err
}

func TestAProgramsAnswers(t *testing.T) {
	for _, c := range []struct{ script, dice, turn, cause string }{
		{script: `printf ' e2e4\tf1c4  g1f3\r\n'`, dice: "PNB", turn: "e2e4 f1c4 g1f3"},
		{script: "echo pass", dice: "QQQ", turn: "pass"},
		{script: "echo pass", dice: "PNB", cause: `answered "pass", but the turn is incomplete`},
		{script: "echo e2e4 f1c4", dice: "PNB", cause: "the turn is incomplete"},
		{script: "echo e2e5", dice: "PNB", cause: `answered "e2e5", but the turn is illegal`},
		{script: "echo e2e4 f1c4 g1f3 d2d4", dice: "PNB", cause: "the turn is illegal"},
		{script: `printf '\033[2J\n'`, dice: "PNB", cause: `answered "\x1b[2J"`},
		{script: "echo", dice: "QQQ", cause: "an empty line is no turn"},
		{script: "echo out of memory >&2", dice: "QQQ", cause: `without answering; its standard error ended with "out of memory"`},
		{script: "yes pass", dice: "QQQ", cause: "more than one line"},
		{script: "cat /dev/zero", dice: "QQQ", cause: "a line of over 1024 bytes"},
	} {
		player := entrant(t, "exec:read dfen; "+c.script, Limits{Timeout: time.Minute}).New()
		turn, err := ask(t, player, c.dice)
		player.Close()
		if c.cause == "" && (err != nil || turn != c.turn) || c.cause != "" && !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("%s: got %q and %v", c.script, turn, err)
		}
	}
}

// A pipe reaches its end only once the child that holds it has died.
func TestAProgramsChildrenEndWithIt(t *testing.T) {
	for _, answer := range []string{"pass", "nonsense"} {
		path := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			t.Fatal(err)
		}
		held := make(chan error)
		go func() {
			pipe, err := os.Open(path)
			if err == nil {
				_, err = io.ReadAll(pipe)
				pipe.Close()
			}
			held <- err
		}()
		player := entrant(t, fmt.Sprintf("exec:exec 3>'%s'; sleep 60 & echo %s; wait", path, answer), Limits{Timeout: time.Minute}).New()
		if _, err := ask(t, player, "QQQ"); (err == nil) != (answer == "pass") {
			t.Errorf("%s: %v", answer, err)
		}
		player.Close()
		select {
		case err := <-held:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(20 * time.Second):
			t.Errorf("%s: the child lives on", answer)
		}
	}
}

func TestAProgramThatHangsForfeitsAndIsSoonGivenUp(t *testing.T) {
	limits := Limits{Timeout: 20 * time.Millisecond}
	tally, forfeits := runMatch(t, Match{A: entrant(t, "easy", limits), B: entrant(t, "exec:sleep 60", limits), Games: 10, Parallel: 1})
	if tally.Wins != 10 || tally.Forfeits != [2]int{0, 10} {
		t.Fatalf("got %+v", tally)
	}
	if !strings.Contains(forfeits[2], "gave no answer within 20ms") || forfeits[3] != "exec:sleep 60: "+errWithdrawn.Error() {
		t.Errorf("got %q", forfeits)
	}
}
