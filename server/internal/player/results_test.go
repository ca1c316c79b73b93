package player

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/ladder"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestOnlyAFairWinCountsOnTheLadderAndOnlyOnce(t *testing.T) {
	for name, spoil := range map[string]func(*stage.Summary){
		"fair":     func(*stage.Summary) {},
		"hinted":   func(g *stage.Summary) { g.Hinted = true },
		"position": func(g *stage.Summary) { g.Setup.Position = "k7/8/8/8/8/8/8/R6K w - - 0 1" },
		"aborted":  func(g *stage.Summary) { g.Result = &pb.Result{Ending: pb.Ending_ENDING_ABORTED} },
		"variant":  func(g *stage.Summary) { g.Setup.Variant = &stored.Variant{Name: "Grand"} },
	} {
		r := newRig()
		ann := r.register(t).Player
		game := stage.Summary{
			ID: "game", EndedAt: time.UnixMilli(1), Result: &pb.Result{Winner: games.Black, Ending: pb.Ending_ENDING_RESIGNED},
			Draft: stage.Draft{Setup: &stored.Setup{Mode: pb.Mode_MODE_BOT}, White: &stored.Occupant{Bot: "easy", ExactBot: "hasty"}, Black: &stored.Occupant{Device: ann}},
		}
		spoil(&game)
		must(r.book.Record(t.Context(), game))
		must(r.book.Record(t.Context(), game))
		want := &stored.Ladder{}
		if name == "fair" {
			want = &stored.Ladder{Beaten: []string{"hasty"}, Height: 1.6, Games: 1}
		}
		if got := ladder.Of(must(r.book.Get(t.Context(), ann))); !proto.Equal(got, want) {
			t.Errorf("%s: the ladder is {%v}", name, got)
		}
	}
}

func TestAnOldWinOutlastsTheHistory(t *testing.T) {
	r := newRig()
	ann := r.register(t).Player
	must(r.book.Update(t.Context(), ann, func(p *stored.Profile) {
		p.History = []*stored.Finished{{Side: games.White, Opponent: &stored.Occupant{Bot: "hard"}, Result: &pb.Result{Winner: games.White}}}
	}))
	r.playRated(t, ann, stored.MaxHistory+1)
	if got := ladder.Of(must(r.book.Get(t.Context(), ann))).GetBeaten(); len(got) != 1 || got[0] != "hard" {
		t.Errorf("has beaten %v", got)
	}
}
