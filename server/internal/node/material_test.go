package node_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/archive"
)

// expectRecordedDraw checks that a game's record, exported and imported, replays to a draw with that ending.
func expectRecordedDraw(t *testing.T, s *server, game string, ending pb.Ending) {
	t.Helper()
	record, err := archive.Load(t.Context(), s.Store, nil, game)
	equal(t, "export", err, nil)
	equal(t, "the record's result", record.Result, "1/2-1/2")
	exported, err := json.Marshal(record)
	equal(t, "encoding", err, nil)
	imported, err := archive.Import(bytes.NewReader(exported))
	equal(t, "import", err, nil)
	played, err := imported.Replay(nil)
	equal(t, "replay", err, nil)
	equal(t, "the replay's ending", played.Result.GetEnding(), ending)
}

func TestABareKingWinsNoGameOfMate(t *testing.T) {
	for text, c := range map[string]struct {
		ending pb.Ending
		lose   func(white, black *tv)
	}{
		"ending.timeout_draw":  {pb.Ending_ENDING_TIMEOUT, func(_, _ *tv) { wait(2 * time.Minute) }},
		"ending.resigned_draw": {pb.Ending_ENDING_RESIGNED, func(white, _ *tv) { resign(white) }},
		"ending.abandoned_draw": {pb.Ending_ENDING_ABANDONED, func(white, black *tv) {
			white.SwitchOff()
			wait(61 * time.Second)
			black.Press(back)
			black.Choose("menu.claim")
		}},
	} {
		t.Run(text, func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				white, black := friends(t, s, &pb.Create{
					Variant: "orthodox", Dfen: "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", TimeControl: &pb.TimeControl{InitialSeconds: 90},
				})
				click(white, "a1 a2")
				click(black, "e8 e7")
				c.lose(white, black)
				black.Expect("result", text)
				expectRecordedDraw(t, s, black.Table().GetGame(), c.ending)
			})
		})
	}
}

func TestAMoveThatLeavesNobodyAMateDraws(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Variant: "orthodox", Dfen: "4k3/8/8/8/8/1p6/8/N3K3 w - - 0 1"})
		click(white, "a1 b3")
		black.Expect("result", "ending.no_progress")
		expectRecordedDraw(t, s, black.Table().GetGame(), pb.Ending_ENDING_NO_PROGRESS)
	})
}
