package fairybot

import (
	"strings"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/internal/fairy"
)

// ruled is a small game with more keys, which have ; between them.
func ruled(head string) string {
	return strings.ReplaceAll("name = Ruled; size = 6x6; "+head+"; [K]; name = King; moves = K; [R]; name = Rook; moves = R; value = 5; "+
		"[N]; name = Knight; moves = N; value = 3; [P]; name = Pawn; moves = fmWfcF; value = 1; promotes = R", "; ", "\n")
}

const lineUp = "start = rnk1nr/pppppp/6/6/PPPPPP/RNK1NR; "

func TestEveryLevelPlaysTowardsTheGoal(t *testing.T) {
	for _, c := range []struct{ name, head, want string }{
		{"it runs", "start = 6/6/6/6/6/kn2NK; goal = a6-f6 / a6-f6; goal_piece = K; may_check = no", "f1e2 f1f2"},
		{"it gives a piece away", "start = 4pp/6/6/1p4/6/R5; royal = none; must_capture = yes; extinction = all; extinction_result = win", "a1a2"},
		{"it takes the last of a kind", "start = r4k/6/6/6/5N/R2n1K; extinction = N", "a1d1 f2d1"},
		{"it makes a line", "start = 4nk/6/6/6/R5/1NK3; line = 3; line_along = ranks", "a2a1"},
		{"it gives the last check", "start = 4k1/6/6/r5/6/R4K; checks = 1", "a1e1"},
	} {
		for _, level := range bot.Levels() {
			game := positionOf(t, ruled(c.head), "")
			if got := Choose(level, game, seeded(1), nil); !strings.Contains(c.want, got) {
				t.Errorf("%s: %s played %s, want %s", c.name, level, got, c.want)
			}
		}
	}
}

func TestABotBeatsRandomMovesUnderEveryGoal(t *testing.T) {
	for _, head := range []string{
		lineUp + "royal = none; must_capture = yes; extinction = all; extinction_result = win; stalemate = win",
		lineUp + "goal = c3-d4; goal_piece = K",
		lineUp + "extinction = N",
		lineUp + "must_capture = yes; extinction = R; extinction_result = win",
		lineUp + "checks = 3",
		"start = 3nnn/6/6/6/6/NNN3; royal = none; goal = d6-f6 / a1-c1; goal_count = 2; quiet_moves = 0; repetitions = 0",
	} {
		wins, random := 0, seeded(2)
		for round := range 4 {
			game, black := positionOf(t, ruled(head), ""), round%2 == 1
			for moves := 0; game.Ending() == fairy.Ongoing && moves < 120; moves++ {
				entries := game.Entries()
				name := entries[random.IntN(len(entries))].Name
				if game.Position().BlackToMove() == black {
					name = Choose(bot.Hard, game, random, nil)
				}
				game = played(t, game, name)
			}
			if own := game.Position().BlackToMove() == black; game.Outcome() == map[bool]fairy.Outcome{true: fairy.Won, false: fairy.Lost}[own] {
				wins++
			}
		}
		if wins < 3 {
			t.Errorf("%s: it won %d of 4", head, wins)
		}
	}
}

func TestAQuietMoveThatWinsIsNeverPassedOverAsHopeless(t *testing.T) {
	const outOfReach = 2000
	for _, head := range []string{"goal = a1 / none; goal_piece = R", "line = 3; line_along = ranks"} {
		s := newSearch(positionOf(t, ruled("start = 4nk/6/6/6/R5/1NK3; "+head), ""), styles[bot.Master], nil)
		if score := s.score(1, outOfReach, outOfReach+1, true); !decisive(score) {
			t.Errorf("%s: a win on the spot scores %d", head, score)
		}
	}
}
