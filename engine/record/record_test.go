package record

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/engine"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func replayText(text string) (*Record, *Replay, error) {
	record, err := Read(strings.NewReader(text))
	if err != nil {
		return nil, nil, err
	}
	replay, err := record.Replay()
	return record, replay, err
}

func TestWholeGamesEndAsInTheCanonicalEngine(t *testing.T) {
	for line := range strings.Lines(sample(t, "games.jsonl")) {
		var want struct {
			Turns         json.RawMessage
			Final, Result string
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		_, replay, err := replayText(fmt.Sprintf(`{"turns":%s}`, want.Turns))
		if err != nil {
			t.Fatal(err)
		}
		if replay.Final.DFEN() != want.Final || replay.Result() != want.Result {
			t.Errorf("got %s %s, want %s %s", replay.Final.DFEN(), replay.Result(), want.Final, want.Result)
		}
	}
}

func TestEachShapeOfRecord(t *testing.T) {
	for name, c := range map[string]struct {
		text, final, result string
		subject             engine.Side
		stops               [2]string
	}{
		"analytics, resigned in mid-turn": {
			sample(t, "analytics.json"), "rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e3 0 2 PN", "0-1", engine.Black,
			[2]string{
				"[{1 blocked false} {3 pre-move true} {3 end false}]",
				"[{1 blocked false} {2 pre-move false} {2 post-move false} {3 end false}]",
			},
		},
		"history, from a position": {
			sample(t, "history.json"), "3R4/8/8/8/8/8/8/2K5 w - - 0 8", "1-0", engine.White,
			[2]string{"[{2 pre-move false} {2 end false}]", "[{1 pre-move false} {1 post-move false} {2 end false}]"},
		},
		"a roll never played is not blocked": {
			`{"initialDfen":"k7/8/8/8/8/8/8/K7 w - - 0 1 PNK","turns":[{"dice":[6.0,"1",2]}]}`, "k7/8/8/8/8/8/8/K7 w - - 0 1 PNK", "*", engine.White,
			[2]string{"[{1 pre-move true} {1 end false}]", "[{1 end false}]"},
		},
		"no turns": {
			`{"turns":[],"result":0}`, engine.NewGame().DFEN(), "1/2-1/2", engine.White,
			[2]string{"[{0 end false}]", "[{0 end false}]"},
		},
	} {
		record, replay, err := replayText(c.text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		stops := [2]string{fmt.Sprint(replay.Stops(engine.White)), fmt.Sprint(replay.Stops(engine.Black))}
		if replay.Final.DFEN() != c.final || replay.Result() != c.result || record.Subject() != c.subject || stops != c.stops {
			t.Errorf("%s: got %s, %s, %v, %v", name, replay.Final.DFEN(), replay.Result(), record.Subject(), stops)
		}
	}
}

func TestBadRecordsNameTheCause(t *testing.T) {
	const pass = `{"dice":[6,6,6]}`
	history := sample(t, "history.json")
	edited := func(old, with string) string { return strings.Replace(history, old, with, 1) }
	for _, c := range []struct{ text, want string }{
		{" \n", "is empty"},
		{strings.Repeat(" ", MaxBytes) + "{}", "limit of 8 MiB"},
		{"{\"turns\":[]}\n{}", "line 2: a record must be one JSON object"},
		{`[]`, "want a JSON object"},
		{`{}`, `no "turns"`},
		{`{"turns":[],"result":[2]}`, "the result is"},
		{`{"turns":[],"final":"8/8"}`, "final position: the record states"},
		{`{"turns":[],"initial_fen":"x"}`, "start position: bad DFEN"},
		{`{"turns":[` + pass + `,{"dice":"PNB"}]}`, `turn 2: "dice" cannot hold a JSON string`},
		{`{"turns":[{"dice":[1,2]}]}`, "turn 1: a roll has three dice, not 2"},
		{`{"turns":[{"dice":[1,2,257]}]}`, `turn 1: a die shows 1 to 6, not "257"`},
		{`{"turns":[{"dice":[1,1,1]},` + pass + `]}`, "turn 1: the turn stops early"},
		{edited(`"e8d8"`, `"Kd8"`), `turn 1: "kd8" is not an action`},
		{edited(`"d1d8"`, `"d1e8"`), "turn 2: d1e8 is not legal"},
		{edited(`"Black"`, `"White"`), "turn 1: the record gives the turn to white"},
		{edited(`"Black"`, `"red"`), "turn 1: the active colour"},
		{edited(`3k4`, `2k5`), "turn 1: the record states the placement"},
		{edited(`0 7"`, `0 7 kkk"`), "turn 1: the dice differ"},
		{edited(`0 8"}`, `0 8"},`+pass), "turn 3: the game is over"},
		{edited(`"result": 1`, `"result": 0`), "states the result 1/2-1/2, but its turns give 1-0"},
	} {
		if _, _, err := replayText(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
