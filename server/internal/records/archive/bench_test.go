package archive

import (
	"bytes"
	"encoding/json"
	"os"
	"strconv"
	"testing"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/engine/record"
)

type object = map[string]any

// spellings rewrite a bare turn list as the tools that people use write it.
var spellings = []struct {
	name  string
	spell func(t testing.TB, bare []byte) any
}{
	{"bare", func(_ testing.TB, bare []byte) any { return json.RawMessage(bare) }},
	{"ours", func(t testing.TB, bare []byte) any {
		game, err := Import(bytes.NewReader(bare))
		if err != nil {
			t.Fatal(err)
		}
		return game
	}},
	{"positions", func(t testing.TB, bare []byte) any {
		var turns []object
		retell(t, bare, func(turn record.Turn, positions []engine.Game) {
			moves := []string{}
			for _, action := range turn.Actions {
				moves = append(moves, action.String())
			}
			turns = append(turns, object{
				"turn_number": len(turns) + 1, "dice": []int{int(turn.Dice[0]), int(turn.Dice[1]), int(turn.Dice[2])}, "played_moves": moves,
				"position_before": positions[0].DFEN(), "position_after": positions[len(positions)-1].DFEN(),
			})
		})
		return object{"turns": turns}
	}},
	{"states", func(t testing.TB, bare []byte) any {
		states := object{}
		retell(t, bare, func(turn record.Turn, positions []engine.Game) {
			for i, game := range positions {
				var dice []object
				for _, die := range game.Dice() {
					letter := engine.Piece{Kind: die.Kind, Side: game.Mover()}.Letter()
					dice = append(dice, object{"value": string(letter), "allowed": die.Playable, "used": die.Spent})
				}
				fen, _ := splitDice(game.DFEN())
				state := object{"fen": fen, "dices": dice, "gameMoveHistoryMove": nil, "leftTime": object{"1001": 60000, "1002": 60000}}
				if i > 0 {
					move := turn.Actions[i-1].String()
					state["gameMoveHistoryMove"] = object{"from": move[:2], "to": move[2:4], "promotion": move[4:]}
				}
				states[strconv.Itoa(len(states))] = state
			}
		})
		return object{"gameMoveHistoryStateMap": states}
	}},
}

// retell passes each turn of a game, with the positions after its roll and after each action.
func retell(t testing.TB, bare []byte, tell func(record.Turn, []engine.Game)) {
	told, err := record.Parse(bare)
	if err != nil {
		t.Fatal(err)
	}
	game := told.Start
	for _, turn := range told.Turns { // which Parse has found to be legal
		_ = game.Roll(turn.Dice)
		positions := []engine.Game{game}
		for _, action := range turn.Actions {
			_ = game.Play(action)
			positions = append(positions, game)
		}
		_ = game.EndTurn()
		tell(turn, positions)
	}
}

// BenchmarkAFileOfManyGames checks a file of the largest size, with a whole game on each line.
func BenchmarkAFileOfManyGames(b *testing.B) {
	sample, err := os.ReadFile("../../../../engine/record/testdata/games.jsonl")
	if err != nil {
		b.Fatal(err)
	}
	for _, spelling := range spellings {
		b.Run(spelling.name, func(b *testing.B) {
			var lines bytes.Buffer
			for line := range bytes.Lines(sample) {
				if err := json.NewEncoder(&lines).Encode(spelling.spell(b, line)); err != nil {
					b.Fatal(err)
				}
			}
			text := bytes.Repeat(lines.Bytes(), record.MaxBytes/lines.Len())
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				file, err := Open(bytes.NewReader(text))
				for i := 0; err == nil && i < file.Len(); i++ {
					_, err = file.Game(i)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(bytes.Count(text, []byte("\n"))), "games")
		})
	}
}
