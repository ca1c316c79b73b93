package archive

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

func FuzzASummaryIsThatOfAReplay(f *testing.F) {
	const knight, start = `{"dice":[2,3,3],"moves":["g1f3"]}`, `"initial_fen":"k7/8/8/8/8/8/7P/R6K `
	for _, text := range []string{
		`{"turns":[{"dice":[4,5,6]},{"dice":[2,2,3],"moves":["g8f6"]}],"result":"white","termination":"resign"}`,
		`{"turns":[` + knight + `,{"dice":[1,1,1]}],"black_rating":1800}`,
		`{"turns":[` + knight + `,{"dice":[6,6,6]}],"result":"white","termination":"double_declined"}`,
		`{"turns":[` + knight + `],"result":"white","termination":"aborted"}`,
		`{"turns":[` + knight + `,{"dice":[6,6,6]},{"dice":[6,6,6]}],"events":[{"event_type":"DOUBLE_ACCEPT","turn_number":3,"actor_color":"b"}]}`,
		`{` + start + `w - - 0 1 RRR","turns":[{"dice":[4,4,4],"moves":["a1a8"]}]}`,
		`{` + start + `w - - 0 1 RRR","turns":[]}`,
		`{` + start + `b - - 99 1","turns":[{"dice":[6,2,2],"moves":["a8b8"]}]}`,
	} {
		if _, err := Import(bytes.NewReader([]byte(text))); err != nil {
			f.Fatal(text, err)
		}
		f.Add([]byte(text))
	}
	for _, name := range []string{"games.jsonl", "analytics.json", "history.json"} {
		text, err := os.ReadFile("../../../../engine/record/testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Open(bytes.NewReader(text))
		for i := 0; err == nil && i < file.Len(); i++ {
			game, err := file.Game(i)
			if err != nil {
				continue
			}
			played, err := game.Replay(file.library)
			if err != nil {
				t.Fatal(err)
			}
			for _, side := range games.Sides {
				want := &Summary{played.Final.Notation(), replay.Score(played.Result), played.Stops(side)}
				if got, err := file.Summary(i, side); !reflect.DeepEqual(got, want) {
					t.Errorf("game %d for %v: got %v, %v, want %v", i+1, side, got, err, want)
				}
			}
		}
	})
}
