package replay

import (
	"fmt"
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// script reads turns such as "x233 g8f6": a double, the faces and the actions.
func script(result *pb.Result, turns ...string) *stored.Script {
	s := &stored.Script{Setup: &stored.Setup{Doubling: true}, Result: result}
	for _, turn := range turns {
		turn, doubled := strings.CutPrefix(turn, "x")
		s.Turns = append(s.Turns, &stored.ScriptTurn{
			Faces: []byte{turn[0] - '0', turn[1] - '0', turn[2] - '0'}, Actions: strings.Fields(turn[3:]), Doubled: doubled,
		})
	}
	return s
}

func TestStops(t *testing.T) {
	declined := &pb.Result{Winner: games.Black, Ending: pb.Ending_ENDING_DOUBLE_DECLINED}
	for _, c := range []struct {
		script       *stored.Script
		white, black string
	}{
		{script(nil), "0 start, 0 end", "0 start, 0 end"},
		{
			script(nil, "456", "x233 g8f6", "112 e2e4"),
			"0 start, 1 blocked, 3 pre-move partial, 3 end", "0 start, 1 blocked, 2 pre-move, 2 post-move, 3 end",
		},
		{
			script(declined, "233 b1c3"),
			"0 start, 1 pre-move, 1 post-move, 1 double-offered, 1 end", "0 start, 1 double-offered, 1 end",
		},
		{
			script(nil, "222 b1c3 c3b5 b5c7", "666", "233 c7e8"),
			"0 start, 1 pre-move, 1 post-move, 2 blocked, 3 pre-move, 3 end", "0 start, 2 blocked, 3 end",
		},
	} {
		played, err := Of(nil, c.script)
		if err != nil {
			t.Fatal(err)
		}
		for subject, want := range map[pb.Side]string{games.White: c.white, games.Black: c.black} {
			var got []string
			for _, stop := range played.Stops(subject) {
				got = append(got, fmt.Sprint(stop.Turn, " ", stop.Kind, map[bool]string{true: " partial"}[stop.Partial]))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("%v of %v: got %q, want %q", subject, c.script, got, want)
			}
		}
	}
}

func TestAnIllegalScriptIsRefusedWithItsTurn(t *testing.T) {
	won := []string{"222 b1c3 c3b5 b5c7", "666", "233 c7e8"}
	for want, s := range map[string]*stored.Script{
		"turn 2: e7e4 is not legal":       script(nil, "456", "111 e7e4"),
		"turn 1: the turn stops early":    script(nil, "111 e2e4", "456"),
		"turn 4: the game is over":        script(nil, append(won, "111")...),
		"states the result 0-1, but its ": script(&pb.Result{Winner: games.Black}, won...),
	} {
		if _, err := Of(nil, s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
