package load

import (
	"maps"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestAPairWaitsFromWhenBothAreFreeUntilBothHaveTheBoard(t *testing.T) {
	const white, black = pb.Side_SIDE_WHITE, pb.Side_SIDE_BLACK
	second := func(n int64) time.Time { return time.Unix(n, 0) }
	l := NewLedger()
	for player, at := range map[string]int64{"ann": 0, "bob": 4, "cy": 6, "di": 7} {
		l.enter(player, second(at))
	}
	l.see("ann", white, &pb.Table{Game: "first"}, second(4))
	l.see("bob", black, &pb.Table{Game: "first"}, second(5))
	for _, at := range []int64{20, 21} {
		l.see("bob", black, &pb.Table{Game: "first", Result: &pb.Result{Winner: white}}, second(at))
	}
	l.see("cy", white, &pb.Table{Game: "next"}, second(22))
	l.see("ann", black, &pb.Table{Game: "next"}, second(23))

	if l.Waits.Count() != 2 || l.Waits.Millis(0.5) != 1000 || l.Waits.Millis(1) != 3000 || l.LaterWaits.Millis(0) != 3000 {
		t.Errorf("the waits are %v", l.Waits.delays)
	}
	tallies, games := l.Tallies()
	if want := (map[string]Tally{"ann": {Wins: 1}, "bob": {Losses: 1}, "cy": {}, "di": {}}); !maps.Equal(tallies, want) || games != 1 || l.Unpaired() != 1 {
		t.Errorf("%d games give %v, with %d unpaired", games, tallies, l.Unpaired())
	}
}
