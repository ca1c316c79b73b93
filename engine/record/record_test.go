package record

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(text string) (*Record, error) { return Read(strings.NewReader(text)) }

// outline tells a record's players, how many actions each turn has, its doubles and its end.
func outline(r *Record) string {
	text := fmt.Sprint(r.Players)
	for _, turn := range r.Turns {
		text += fmt.Sprintf(" %s%d", map[bool]string{true: "x"}[turn.Doubled], len(turn.Actions))
	}
	return strings.TrimSpace(text + " " + results[r.Result] + " " + r.Termination)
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
		record, err := read(fmt.Sprintf(`{"turns":%s}`, want.Turns))
		if err != nil {
			t.Fatal(err)
		}
		if record.Final.DFEN() != want.Final || results[record.Result] != want.Result {
			t.Errorf("got %s %s, want %s %s", record.Final.DFEN(), results[record.Result], want.Final, want.Result)
		}
	}
}

func TestEachShapeOfTurnList(t *testing.T) {
	const passes = `{"turns":[{"dice":[6,6,6]},{"dice":[6,6,6],"moves":null},{"dice":[6,6,6]}]`
	event := func(turn int, kind, actor string) string {
		return fmt.Sprintf(`,"events":[{"turn_number":"%d","event_type":"DOUBLE_%s","actor_color":%q}]}`, turn, kind, actor)
	}
	for text, want := range map[string]string{
		sample(t, "analytics.json"): "[{Zoë 1500} {guest 1612.5}] 0 1 1 0-1 resign",
		sample(t, "history.json"):   "[{left 0} {right 0}] 1 2 1-0 king_captured",
		`{"turns":[],"result":"0.0","white_player":"Ann","black_player":null}`:             "[{Ann 0} { 0}] 1/2-1/2",
		`{"initialDfen":"k7/8/8/8/8/8/8/K7 w - - 0 1 PNK","turns":[{"dice":[6.0,"1",2]}]}`: "[{ 0} { 0}] 0",
		passes + event(3, "ACCEPT", "b"):                                                   "[{ 0} { 0}] 0 0 x0",
		passes + event(2, "ACCEPT", "B"):                                                   "[{ 0} { 0}] 0 0 x0",
		passes + event(9, "ACCEPT", "b"):                                                   "[{ 0} { 0}] 0 0 0",
		passes + event(4, "DECLINE", "w"):                                                  "[{ 0} { 0}] 0 0 0 0-1 double_declined",
		passes + `,"result":1` + event(4, "DECLINE", "w"):                                  "[{ 0} { 0}] 0 0 0 1-0",
	} {
		if record, err := read(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := outline(record); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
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
		{"{\"turns\":[]}\n{}", "holds 2 games"},
		{`7`, "want a JSON object"},
		{`{}`, `no "turns"`},
		{`{"turns":[],"result":[2]}`, "the result is"},
		{`{"turns":[],"final":"8/8"}`, "final position: the record states"},
		{`{"turns":[],"initial_fen":"x"}`, "start position: bad DFEN"},
		{`{"turns":[` + pass + `,7]}`, `turn 2: a turn is an object`},
		{`{"turns":[{"dice":[1,2]}]}`, "turn 1: a roll has three dice, not 2"},
		{`{"turns":[{"dice":[1,2,257]}]}`, `turn 1: a die shows 1 to 6 or a letter of PNBRQK, not "257"`},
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
		if _, err := read(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
