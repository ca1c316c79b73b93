package record

import (
	"fmt"
	"strings"
	"testing"
)

const (
	array       = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	afterKnight = "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R"
	afterRook   = "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKBR1"
	knightTurn  = `{"dice":[2,4,5],"moves":["g1f3","h1g1"]}`
	knightGame  = `{"turns":[` + knightTurn + `]}`
)

func withTurn(fields string) string { return `{"turns":[{` + fields + `}]}` }

func withFields(fields string) string { return `{"turns":[` + knightTurn + `],` + fields + `}` }

// sameGames all tell knightGame.
func sameGames() []string {
	games := []string{
		`[` + knightTurn + `]`, `[` + knightGame + `]`, `{"game":` + knightGame + `}`, `{"ok":true,"data":{"game":` + knightGame + `}}`,
		`{"total":1,"items":[` + knightGame + `]}`, `{"game":{"mode":"classic"},"turns":[` + knightTurn + `]}`,
		`{"Snapshot":{"v":4,"history":[{"seat":"White","dice":[2,4,5],"moves":["g1f3","h1g1"]}]}}`,
		`{"moves":[` + knightTurn + `]}`, `{"T\u0055RNS":[` + knightTurn + `],"history":["a note"]}`,
		`{"dfen":"` + array + ` w KQkq - 0 1 NRQ","line":["g1f3","h1g1"]}`,
		`{"initialDfen":"` + array + ` w KQkq - 0 1 NRQ","turns":[{"moves":"g1f3 h1g1"}]}`,
		`{"moves_history":[{"active_color":"WHITE","start_dfen":"` + array + ` w KQkq - 0 1 NRQ","moves":[{"from":"g1","to":"f3"},{"uci":"h1g1"}]}]}`,
		withFields(`"initial_fen":"startpos"`), withFields(`"fen":"` + array + ` w KQkq -"`), withFields(`"fen":"` + afterRook + ` b Qkq -"`),
	}
	for _, dice := range []string{
		`"dice_sorted":"NRQ"`, `"diceSorted":"nqr"`, `"dice":"245"`, `"dice":245`, `"dice":"2-4-5"`, `"dice":"N, R, Q"`, `"dice":"{2,4,5}"`,
		`"Dice":["n","R",5]`, `"roll":"knight rook queen"`, `"dices":[{"value":"N"},{"value":4},{"value":"Q"}]`,
		`"dice":[5,2,4],"dice_sorted":"NRQ"`, `"dice":null,"dfen":"` + array + ` w KQkq - 0 1 NRQ"`,
	} {
		games = append(games, withTurn(dice+`,"moves":["g1f3","h1g1"]`))
	}
	for _, moves := range []string{
		`"played_moves":["G1F3","H1G1"]`, `"playedMoves":"g1f3 h1g1"`, `"moves":"{g1f3,h1g1}"`, `"actions":["g1-f3","h1-g1"]`,
		`"moves":null,"played_moves":["g1f3","h1g1"]`, `"moves":"g1f3,h1g1","line":["g1f3","h1g1"]`,
		`"moves":[{"from":"G1","to":"F3","promotion":"NONE"},{"from":"h1","to":"g1","promotion":null,"uci":"h1g1"}]`,
	} {
		games = append(games, withTurn(`"dice":"NRQ",`+moves))
	}
	for _, position := range []string{
		`"position_fen":"` + array + ` w KQkq -","position_after_fen":"` + afterRook + ` b Qkq -"`,
		`"fen":"` + array + ` w KQkq - 0"`, `"fen":"` + afterRook + ` b Qkq - 2 1"`, `"fen_after":"` + afterRook + ` b Qkq - 2 1 -"`, `"position":3`,
	} {
		games = append(games, withTurn(`"dice":"NRQ","moves":"g1f3 h1g1",`+position))
	}
	return games
}

func TestEverySpellingGivesTheSameGame(t *testing.T) {
	for _, text := range sameGames() {
		if r, err := read(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := r.Final.DFEN(); got != afterRook+" b Qkq - 2 1" || fmt.Sprint(roll(r.Turns[0].Dice).sorted()) != "[knight rook queen]" {
			t.Errorf("%s: got %s on %v", text, got, r.Turns[0].Dice)
		}
	}
}

func TestAPassHasManySpellings(t *testing.T) {
	for _, moves := range []string{``, `,"moves":null`, `,"moves":""`, `,"played_moves":[]`, `,"moves":"pass"`, `,"moves":["--"]`, `,"moves":"{}"`} {
		if r, err := read(`{"turns":[{"dice":"KKK"` + moves + `},{"dice":"nbb","moves":"g8f6"}]}`); err != nil || len(r.Turns[0].Actions) > 0 {
			t.Errorf("%s: %v", moves, err)
		}
	}
}

func TestTheFirstTurnsPositionIsTheStart(t *testing.T) {
	const kings = `"k7/8/8/8/8/8/8/K7 b - -"`
	for _, text := range []string{
		withTurn(`"position_fen":` + kings + `,"dice":"kqq","moves":"a8b8"`),
		withTurn(`"fen":` + kings + `,"dice":"kqq","moves":"a8b8"`),
		`{"fen":` + kings + `,"turns":[{"dice":"kqq","moves":"a8b8"}]}`,
	} {
		if r, err := read(text); err != nil || r.Final.DFEN() != "1k6/8/8/8/8/8/8/K7 w - - 1 2" {
			t.Errorf("%s: got %+v, %v", text, r, err)
		}
	}
}

func TestResultsAndPlayersHaveManySpellings(t *testing.T) {
	const nobody = "[{ 0} { 0}] 2 "
	for fields, want := range map[string]string{
		`"result":"white_wins","termination":"Resignation"`: nobody + "1-0 resign",
		`"result":"BLACK","endReason":"time forfeit"`:       nobody + "0-1 timeout",
		`"result":"½–½","winner":"none"`:                    nobody + "1/2-1/2",
		`"result":"0 : 1","winner":"b"`:                     nobody + "0-1",
		`"result":{"Win":{"side":"Black"}}`:                 nobody + "0-1",
		`"outcome":{"Draw":{}}`:                             nobody + "1/2-1/2",
		`"result":1,"winner":"id-77"`:                       nobody + "1-0",
		`"white":"Ann","black":"Bo","winner":"Bo"`:          "[{Ann 0} {Bo 0}] 2 0-1",
		`"whitePlayer":{"username":"a","rating":9},"white_rating":"1500","players":{"black":{"displayName":"B"}}`: "[{a 1500} {B 0}] 2",
	} {
		if r, err := read(withFields(fields)); err != nil || outline(r) != want {
			t.Errorf("%s: got %+v, %v, want %s", fields, r, err, want)
		}
	}
}

func TestARefusalNamesTheField(t *testing.T) {
	for text, want := range map[string]string{
		withTurn(`"dice":[2,4,5],"dice_sorted":"NRK"`):                                               `turn 1: "dice" and "dice_sorted" disagree`,
		withTurn(`"dice":"NRQ","dice":"NRK"`):                                                        `turn 1: "dice" is given twice`,
		withTurn(`"dice":"NRK","dfen":"` + array + ` w KQkq - 0 1 NRQ"`):                             `turn 1: "dice" and "dfen" disagree`,
		withTurn(`"dice":"NRQ","moves":[],"played_moves":"g1f3"`):                                    `turn 1: "moves" and "played_moves" disagree`,
		withTurn(`"dice":"NRQ","active_color":"w","activeColor":"Black"`):                            `turn 1: "active_color" and "activeColor" disagree`,
		withTurn(`"dice":"NRQ","moves":[{"uci":"g1f3","from":"g1","to":"h3"}]`):                      `turn 1: "uci" and "from" disagree`,
		withTurn(`"dice_sorted":"NRX"`):                                                              `turn 1: a die shows 1 to 6 or a letter of PNBRQK, not "X" (in "dice_sorted")`,
		withTurn(`"dice":-245`):                                                                      `(in "dice")`,
		withTurn(`"diceSorted":"NRQQ"`):                                                              `turn 1: a roll has three dice, not 4 (in "diceSorted")`,
		withTurn(`"moves":"g1f3"`):                                                                   `turn 1: it has no "dice"`,
		withTurn(`"dice":"NRQ","played_moves":"e2e4"`):                                               `no unspent die shows a pawn (in "played_moves")`,
		withTurn(`"dice":"NRQ","played":["g1f3"]`):                                                   `turn 1: it has no "moves"; if "played" holds them`,
		withTurn(`"dice":"NRQ","moves":"g1f3","fen":"` + afterRook + ` b - -"`):                      `(in "fen")`,
		withTurn(`"dice":"NRQ","moves":"g1f3","end_dfen":"` + array + ` b - -"`):                     `but its actions give "` + afterKnight + `" (in "end_dfen")`,
		`{"turns":[{"dice":"KKK"},{"dice":"KKK","fenBefore":"` + array + ` w"}]}`:                    `turn 2: the record states the side "w", but black is to move (in "fenBefore")`,
		withFields(`"result":1,"winner":"black"`):                                                    `"result" and "winner" disagree`,
		withFields(`"result":"win"`):                                                                 `not "win" (in "result")`,
		withFields(`"winner":"id-77"`):                                                               `(in "winner")`,
		withFields(`"game":{"turns":[]}`):                                                            `"turns" is given twice`,
		withFields(`"events":[{},{"type":"DOUBLE_OFFER","event_type":"DOUBLE_ACCEPT"}]`):             `event 2: "type" and "event_type" disagree`,
		withFields(`"initial_fen":"` + array + ` w KQkq -","initialDfen":"` + array + ` w - - 0 1"`): `"initial_fen" and "initialDfen" disagree`,
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

const threeGames = knightGame + "," + knightGame + "," + knightGame

var filesOfMany = map[string]string{
	"[" + threeGames + "]":                                   "+++",
	`{"page":1,"data":{"games":[` + threeGames + `]}}`:       "+++",
	knightGame + "\r\n\r\n\ufeff" + knightGame + "\r\n":      "++",
	"{\n\"turns\":[]\n}\n{\n\"turns\":[]\n}":                 "++",
	"[" + knightGame + `,null,{"game":` + knightGame + "}]":  "+-+",
	knightGame + "\n" + knightGame[:20] + "\n" + knightGame:  "+-+",
	knightGame[:21] + "\n" + knightGame + "\n" + `{"a":1}`:   "-+-",
	"{\"turns\":[\n" + knightTurn + "\n":                     "line 2: the file is cut short",
	"[" + threeGames:                                         "cut short",
	knightGame + "\nthe end":                                 "line 2: a record must be one JSON object, but more follows it",
	`{"games":[]}`:                                           "is empty",
	"[" + strings.Repeat("{},", maxGames) + knightGame + "]": "limit of 10000 games",
}

func TestAFileIsSplitIntoItsGames(t *testing.T) {
	for text, want := range filesOfMany {
		games, err := Split([]byte(text))
		var got string
		for _, game := range games {
			_, err := Parse(game)
			got += map[bool]string{true: "+", false: "-"}[err == nil]
		}
		if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%.200s: got %s, %v, want %s", text, got, err, want)
		}
	}
}

// FuzzSpellings writes each game that is accepted in the plainest spelling, which must give the same.
func FuzzSpellings(f *testing.F) {
	for _, text := range sameGames() {
		f.Add(text)
	}
	for text := range filesOfMany {
		f.Add(text[:min(len(text), 400)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := Split([]byte(text))
		for _, game := range games {
			r, err := Parse(game)
			if err != nil {
				continue
			}
			var turns []string
			for _, turn := range r.Turns {
				turns = append(turns, fmt.Sprintf(`{"dice":"%d","moves":"%v"}`, turn.Dice, turn.Actions))
			}
			plain, err := read(fmt.Sprintf(`{"initial_fen":%q,"turns":[%s]}`, r.Start.DFEN(), strings.Join(turns, ",")))
			if err != nil || plain.Final != r.Final {
				t.Fatalf("%s reads differently when written plainly: %v", game, err)
			}
		}
	})
}
