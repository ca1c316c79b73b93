package terminal

import (
	"strings"
	"testing"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"google.golang.org/protobuf/encoding/prototext"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func drawn(t *testing.T, f frame, view string) string {
	t.Helper()
	f.view = &pb.View{}
	if err := prototext.Unmarshal([]byte(view), f.view); err != nil {
		t.Fatal(err)
	}
	picture := f.draw()
	if width, height := lipgloss.Size(picture); width > usualWidth || height > usualHeight {
		t.Errorf("the picture is %d by %d:\n%s", width, height, picture)
	}
	return picture
}

func expect(t *testing.T, picture string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if picture = ansi.Strip(picture); !strings.Contains(picture, part) {
			t.Errorf("want %q in\n%s", part, picture)
		}
	}
}

func TestAFlippedBoardWithAPieceInHandAndARunningClock(t *testing.T) {
	expect(t, drawn(t, frame{cursor: "b1", online: true, now: time.Time{}.Add(2500 * time.Millisecond)}, `
		flipped: true focus{in_hand: "a2"} choices{square: "b1"} choices{square: "a1" mark: MARK_STEP} choices{square: "b2" mark: MARK_MOVE}
		table{board{rows: ["l.", "KN"] pieces{letter: "N" name: "Nightrider"}} dice{piece: "Q" spent: true}
		  white{name: "Ann" clock{left_ms: 60000}} black{name: "Bob" clock{left_ms: 60000 running: true}}}`),
		" 1 [N] ♔*", " 2  • (l)", "b  a", "(queen ✓)", "1:00", "0:58")
}

func TestARiverAPalaceAndAGoalAreDrawn(t *testing.T) {
	const table = `table{board{rows: ["....", "....", "....", "..X."] areas{kind: AREA_KIND_BANK squares: "\x00\x0f"}
		areas{kind: AREA_KIND_PALACE squares: "\x00\x06"} areas{kind: AREA_KIND_WHITE_GOAL squares: "\x80"} areas{kind: 99 squares: "\xff"}}}`
	for view, want := range map[string]string{
		table:                    "4 ^ | 3 | 2 | ~~~~~~~~~~~~ | 1 : :X | a b c d",
		"flipped: true " + table: "1 :X : | ~~~~~~~~~~~~ | 2 | 3 | 4 ^ | d c b a",
	} {
		expect(t, strings.Join(strings.Fields(strings.ReplaceAll(ansi.Strip(drawn(t, frame{}, view)), "\n", " | ")), " "), want)
	}
}

func TestTheLargestBoardAndAFullMenuFit(t *testing.T) {
	expect(t, drawn(t, frame{}, `table{board{`+strings.Repeat(`rows: "pppppppppppp" `, 12)+` areas{kind: AREA_KIND_BANK squares: "\x00\x0f\xff"}} white{name: "`+strings.Repeat("吉", 24)+`"}}
		screen{title{text: "Menu"} focused_row: 6 notice{text: "Paused"} `+strings.Repeat(`rows{label{text: "Resign"} detail{text: "Sure?"}} `, 7)+`}`),
		"> Resign", "Sure?", "Paused", "Reconnecting")
}

func TestUsersTextCannotCommandTheTerminal(t *testing.T) {
	const evil = `"\x1b]0;owned\x07\u009b2J"`
	picture := drawn(t, frame{}, strings.ReplaceAll(`
		table{white{name: E} code: E last_actions{name: E} board{rows: "\x07"}}
		screen{title{text: E} body{text: E} prompt{text: E} notice{text: E} rows{label{text: E} value{text: E}}
		  typed{text: E} invitation{code: E url: E} guide{piece{name: E} about: E rows: E}}`, "E", evil))
	if strings.Contains(picture, "\x1b]") || strings.ContainsAny(picture, "\x07\u009b") {
		t.Errorf("%q", picture)
	}
}

func TestAServerThatTurnsUsAwayIsQuoted(t *testing.T) {
	expect(t, drawn(t, frame{turnedAway: "too many connections from this address"}, ``), "Waiting to get in: too many connections from this address")
	if picture := drawn(t, frame{turnedAway: strings.Repeat("\x07", 123)}, ``); strings.Contains(picture, "\x07") {
		t.Errorf("%q", picture)
	}
}

func TestAPlotIsASparkline(t *testing.T) {
	const scale = `label{text: "Chance"} low: 0 high: 100 unit: "%" `
	expect(t, drawn(t, frame{}, `screen{plot{`+scale+`values: [0, 20, 50, 100, 80] marked: 2}}`), "Chance (0% to 100%) 50%", "▁▂▅█▇")
	expect(t, drawn(t, frame{width: 22}, `screen{plot{`+scale+`values: [`+strings.Repeat("0, ", 63)+`100]}}`), strings.Repeat("▁", 19)+"█")
	expect(t, drawn(t, frame{}, `screen{plot{`+scale+`values: [-900, 900] marked: 7}}`), "▁█")
	expect(t, drawn(t, frame{}, `screen{title{text: "No scale"} plot{values: [1, 2]}}`), "No scale")
}
