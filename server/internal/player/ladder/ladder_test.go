package ladder

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func against(level bot.Level, won bool) *stored.Finished {
	game := &stored.Finished{Side: pb.Side_SIDE_WHITE, Opponent: &stored.Occupant{Bot: level.String()}, Result: &pb.Result{Winner: pb.Side_SIDE_BLACK}}
	if won {
		game.Result.Winner = game.GetSide()
	}
	return game
}

func TestANewPlayerStartsAtTheBottomAndAWinnerReachesTheTop(t *testing.T) {
	var ladder *stored.Ladder
	var met []bot.Level
	for range len(bot.Ladder()) {
		met = append(met, Match(ladder))
		ladder = After(ladder, against(Match(ladder), true))
	}
	if !slices.Equal(met, bot.Ladder()) || Match(ladder) != bot.Master || len(ladder.GetBeaten()) != len(met) {
		t.Errorf("met %v, and stands at {%v}", met, ladder)
	}
}

func TestMatchGivesPlayersOfEveryStrengthAboutHalfTheirGames(t *testing.T) {
	const games = 400
	random := rand.New(rand.NewPCG(1, 1))
	for strength := 1; strength < len(bot.Ladder())-1; strength++ {
		var ladder *stored.Ladder
		wins := 0
		for range games {
			level := Match(ladder)
			won := random.Float64() < 1/(1+math.Pow(1.9, float64(slices.Index(bot.Ladder(), level)-strength)))
			if ladder = After(ladder, against(level, won)); won {
				wins++
			}
		}
		if wins < games*45/100 || wins > games*55/100 {
			t.Errorf("a player as strong as %v wins %d of %d", bot.Ladder()[strength], wins, games)
		}
	}
}

func TestAProfileWithNoLadderGetsOneFromItsGamesOfDiceChessAgainstBots(t *testing.T) {
	fairy, person := against(bot.Expert, true), against(bot.Expert, true)
	fairy.Variant, person.Opponent = "Grand", &stored.Occupant{Device: "bob"}
	ladder := Of(&stored.Profile{History: []*stored.Finished{fairy, person, against(bot.Hard, false), against(bot.Medium, true), against(bot.Easy, true)}})
	if !slices.Equal(ladder.GetBeaten(), []string{"easy", "medium"}) || ladder.GetGames() != 3 || Match(ladder) != bot.Eager {
		t.Errorf("the ladder is {%v}", ladder)
	}
}

func TestMergeKeepsEveryWinAndTheSurerHeight(t *testing.T) {
	few, many := &stored.Ladder{Beaten: []string{"easy", "hard"}, Height: 6, Games: 2}, &stored.Ladder{Beaten: []string{"easy", "hasty"}, Height: 2, Games: 30}
	for _, got := range []*stored.Ladder{Merge(few, many), Merge(many, few)} {
		if !slices.Equal(got.GetBeaten(), []string{"easy", "hard", "hasty"}) || Match(got) != bot.Hasty {
			t.Errorf("the ladder is {%v}", got)
		}
	}
}
