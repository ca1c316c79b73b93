package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/engine"
)

// snapshot writes a state. Its move is such as "E1 G1 NONE", or empty.
func snapshot(fen, dice, move string) string {
	var faces []string
	for _, face := range dice {
		faces = append(faces, fmt.Sprintf(`{"value":"%c","allowed":true}`, face))
	}
	played := "null"
	if parts := strings.Fields(move); len(parts) == 3 {
		played = fmt.Sprintf(`{"from":%q,"to":%q,"promotion":%q}`, parts[0], parts[1], parts[2])
	}
	return fmt.Sprintf(`{"fen":%q,"dices":[%s],"gameMoveHistoryMove":%s,"bank":"2"}`, fen, strings.Join(faces, ","), played)
}

// stateMapOf numbers states in steps of three, so that their order as text is wrong.
func stateMapOf(states ...string) string {
	for i, s := range states {
		states[i] = fmt.Sprintf(`"%d":%s`, 3*i, s)
	}
	return `"gameMoveHistoryStateMap":{` + strings.Join(states, ",") + "}"
}

const (
	beforeCastling = "4k3/P7/8/8/8/8/8/4K2R"
	castled        = "4k3/P7/8/8/8/8/8/5RK1"
	promoted       = "Q3k3/8/8/8/8/8/8/5RK1"
	won            = "4Q3/8/8/8/8/8/8/5RK1"
)

// shortGame has castling, a draw offer in mid-turn, a promotion, a blocked roll and a king capture.
func shortGame(castling ...string) string {
	states := append([]string{snapshot(beforeCastling+" w", "", ""), snapshot(beforeCastling+" w", "KRP", "")}, castling...)
	return stateMapOf(append(states,
		snapshot(castled+" w", "KRP", ""),
		snapshot(promoted+" w", "KRP", "a7 a8 white_queen"),
		snapshot(promoted+" b", "KRP", ""),
		snapshot(promoted+" b", "nnn", ""),
		snapshot(promoted+" w", "nnn", ""),
		snapshot(promoted+" w", "QNN", ""),
		snapshot(won+" w", "QNN", "A8 E8 NONE"),
		snapshot(won+" b", "QNN", ""),
	)...)
}

var kingCastles = snapshot(castled+" w", "KRP", "E1 G1 NONE")

func TestAStateMapIsSplitIntoTurns(t *testing.T) {
	for name, text := range map[string]string{
		"plain":           "{" + shortGame(kingCastles) + `,"white_player":"A","black_player_rating":"1500.5","result":1}`,
		"nested":          `{"moves":{` + shortGame(kingCastles) + `},"result":null,"metadata":{"blackRating":1500,"result":"1"}}`,
		"a repeated move": "{" + shortGame(kingCastles, kingCastles) + `,"black_player_rating":1}`,
		"king, then rook": "{" + shortGame(snapshot("4k3/P7/8/8/8/8/8/6KR w", "KRP", "E1 G1 NONE"), snapshot(castled+" w", "KRP", "H1 F1 NONE")) + `,"black_player_rating":1}`,
		"rook, then king": "{" + shortGame(snapshot("4k3/P7/8/8/8/8/8/4KR2 w", "KRP", "H1 F1 NONE"), kingCastles) + `,"black_player_rating":1}`,
	} {
		record, err := read(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := outline(record); !strings.HasSuffix(got, "] 2 0 1 1-0") || record.Players[engine.Black].Rating == 0 {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestDoublesAndTimeoutsAreFoundInAStateMap(t *testing.T) {
	const kings = "k7/8/8/8/8/8/8/K7"
	whitePasses, blackToRoll, blackPasses := snapshot(kings+" w", "QQQ", ""), snapshot(kings+" b", "QQQ", ""), snapshot(kings+" b", "qqq", "")
	doubled := func(state string) string { return strings.Replace(state, `"2"`, "4", 1) }
	flagged := strings.Replace(blackToRoll, `"bank"`, `"leftTime":{"7":1500,"8":-3},"bank"`, 1)
	const x2 = `,"allow_doubling":true}`
	for name, c := range map[string]struct{ text, want string }{
		"accepted":                  {stateMapOf(whitePasses, blackToRoll, doubled(blackToRoll), doubled(blackPasses)) + x2, "0 x0"},
		"declined":                  {stateMapOf(whitePasses, blackToRoll, blackToRoll) + `,"metadata":{"allowDoubling":true}}`, "0 0-1 double_declined"},
		"no cube":                   {stateMapOf(whitePasses, blackToRoll, blackToRoll) + "}", "0"},
		"idle states in the middle": {stateMapOf(whitePasses, blackToRoll, blackToRoll, blackPasses) + x2, "0 0"},
		"a resignation":             {stateMapOf(whitePasses, blackToRoll) + `,"result":-1` + x2, "0 0-1"},
		"an agreed draw":            {stateMapOf(whitePasses, blackToRoll, blackToRoll) + `,"result":0` + x2, "0 1/2-1/2"},
		"a timeout":                 {stateMapOf(whitePasses, blackToRoll, flagged) + `,"result":1` + x2, "0 1-0 timeout"},
		"a king capture":            {strings.TrimSuffix(shortGame(kingCastles), "}") + `,"99":` + snapshot(won+" b", "QNN", "") + "}" + x2, "2 0 1 1-0"},
	} {
		if record, err := read("{" + c.text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := outline(record); got != "[{ 0} { 0}] "+c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestBadStateMapsNameTheCause(t *testing.T) {
	edited := func(old, with string) string {
		return "{" + strings.Replace(shortGame(kingCastles), old, with, 1) + "}"
	}
	for text, want := range map[string]string{
		edited(`"3":`, `"x":`):           `key is a whole number, not "x"`,
		edited(`"K"`, `"Z"`):             `turn 1, state 3: a die shows one of`,
		edited("white_queen", "KING"):    "state 12: a promotion is",
		edited(`"E8"`, `"E7"`):           "turn 3: a8e7 is not legal",
		edited(promoted, castled):        "turn 1: the record states the placement",
		edited(beforeCastling, "8/8"):    "state 0: bad DFEN",
		"{" + stateMapOf(`[]`) + "}":     "state 0: want a JSON object",
		`{"gameMoveHistoryStateMap":{}}`: "no states",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add("{" + shortGame(kingCastles) + "}")
	f.Add(`{"turns":[{"dice":[2,4,5],"moves":["g1f3","h1g1"]}],"result":-1}`)
	f.Fuzz(func(t *testing.T, text string) {
		record, err := read(text)
		if err != nil {
			return
		}
		if outcome := record.Final.Outcome(); outcome != engine.Ongoing && outcome != record.Result {
			t.Fatalf("the result is %v, but the turns give %v", record.Result, outcome)
		}
	})
}
