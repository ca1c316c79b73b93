package servertest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"time"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

var (
	actionParts = regexp.MustCompile(`^([a-l]\d+)([a-l]\d+)([a-z]?)$`)
	promotions  = map[string]string{"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
)

// Steer takes the cursor to a square by the fewest arrows that the view promises.
func (tv *TV) Steer(square string) {
	tv.t.Helper()
	choices := tv.View().GetChoices()
	from := slices.IndexFunc(choices, func(c *pb.Choice) bool { return c.GetSquare() == tv.View().GetFocus().GetCursor() })
	routes := map[int][]pb.Button{from: nil}
	for queue := []int{from}; from >= 0 && len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if choices[at].GetSquare() == square {
			tv.Press(routes[at]...)
			break
		}
		for arrow, to := range choices[at].GetPress() {
			if _, seen := routes[int(to)]; !seen {
				routes[int(to)] = append(slices.Clone(routes[at]), Up+pb.Button(arrow))
				queue = append(queue, int(to))
			}
		}
	}
	if tv.View().GetFocus().GetCursor() != square {
		tv.t.Fatalf("the arrows did not reach %s in %v", square, tv.View())
	}
}

// Move plays actions, such as "e2e4" or "b7b8r", with the arrows and OK.
func (tv *TV) Move(actions ...string) {
	tv.t.Helper()
	for _, action := range actions {
		parts := actionParts.FindStringSubmatch(action)
		for _, square := range parts[1:3] {
			tv.Steer(square)
			tv.Press(OK)
		}
		if len(tv.Screen().GetRows()) > 0 && tv.Screen().GetName() == "board" {
			tv.Choose("promote." + promotions[parts[3]])
		}
	}
}

// PlayTurn rolls if it has to, and plays the turn by keys as the medium bot
// would. It waits out an empty roll, and leaves a handoff to its caller.
func (tv *TV) PlayTurn() {
	tv.t.Helper()
	if tv.Table().GetPhase() == pb.Phase_PHASE_ROLL {
		tv.Press(OK)
	}
	if tv.Table().GetPhase() == pb.Phase_PHASE_BLOCKED {
		Wait(1500 * time.Millisecond)
		return
	}
	game, err := games.DiceChess(tv.Table().GetPosition())
	if err != nil {
		tv.t.Fatal(err)
	}
	actions, err := game.Plan(bot.Medium.String(), rand.New(rand.NewPCG(uint64(tv.Table().GetTurn()), 0)), nil)
	if err != nil {
		tv.t.Fatal(err)
	}
	tv.Move(actions...)
}
