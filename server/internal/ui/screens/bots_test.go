package screens

import (
	"slices"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func TestTheListNamesTheMatchAndMarksTheBeaten(t *testing.T) {
	c := showing(&stored.Profile{Ladder: &stored.Ladder{Beaten: []string{"sleepy"}, Height: 2.2}}, Bots{})
	match := page(c).Rows[0]
	if match.Value.String() != "Hasty" || match.Choose(c).(ui.Create).Bot != bot.Hasty {
		t.Errorf("the first row is %v, %v", match.Label, match.Value)
	}
	if row(t, c, "bot.sleepy").Value.String() != "Beaten" || !row(t, c, "bot.easy").Value.IsZero() {
		t.Error("the wrong levels are marked")
	}
}

func TestTheLadderIsOneFullGrid(t *testing.T) {
	if p := page(showing(&stored.Profile{}, Bots{})); p.Columns < 2 || len(p.Rows)%p.Columns != 0 {
		t.Errorf("the arrows cannot reach all of %d tiles in %d columns", len(p.Rows), p.Columns)
	}
}

func TestOtherGamesOfferOnlyLevelsThatDiffer(t *testing.T) {
	for id, want := range map[string]string{"fairy": "Easy Medium Hard Expert Master", "added": "Easy Medium Hard Expert"} {
		c := showing(&stored.Profile{}, Variant{id}, Bots{})
		c.Site.Variants = []*stored.Variant{{Id: "fairy", Definition: "rules"}, {Id: "added"}}
		if got := labels(page(c)); strings.Join(got[:len(got)-1], " ") != want {
			t.Errorf("%s: the rows are %v", id, got)
		}
	}
}

func TestAWinOffersTheNextLevel(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*stage.Scene)
		want   []bot.Level
	}{
		"a win":      {func(*stage.Scene) {}, []bot.Level{bot.Careful}},
		"a variant":  {func(s *stage.Scene) { s.Setup.Variant = &stored.Variant{Id: "added"} }, []bot.Level{bot.Hard}},
		"the top":    {change: func(s *stage.Scene) { s.Black.ExactBot = "master" }},
		"a loss":     {change: func(s *stage.Scene) { s.Result.Winner = games.Black }},
		"a hint":     {change: func(s *stage.Scene) { s.Hinted = true }},
		"a position": {change: func(s *stage.Scene) { s.Setup.Position = "given" }},
		"a watcher":  {change: func(s *stage.Scene) { s.Seat(games.White).Player = "bob" }},
	} {
		scene := &stage.Scene{}
		scene.Setup, scene.Black, scene.Result = &stored.Setup{Mode: pb.Mode_MODE_BOT}, &stored.Occupant{Bot: "medium"}, &pb.Result{Winner: games.White}
		scene.Seat(games.White).Player = "ann"
		test.change(scene)
		c := showing(&stored.Profile{})
		c.Game = &ui.Game{Scene: scene, Player: "ann"}
		var got []bot.Level
		for _, r := range nextLevelRow(c) {
			got = append(got, r.Choose(c).(ui.Create).Bot)
		}
		if news := ladderNews(c); !slices.Equal(got, test.want) || (len(news) > 0) != scene.Hinted {
			t.Errorf("%s: offers %v, and says %v", name, got, news)
		}
	}
}
