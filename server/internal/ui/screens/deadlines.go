package screens

import (
	"math"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// secondsLeft counts down a time that the table gave when it was read.
func secondsLeft(c *ui.Context, ms uint32) int {
	return int(math.Ceil(endOf(c.Game, ms).Sub(c.Now).Seconds()))
}

func endOf(g *ui.Game, ms uint32) time.Time {
	return g.Scene.At.Add(time.Duration(ms) * time.Millisecond)
}

// countdown returns the feed that keeps the nearest deadline ticking, or nil if there is none.
func countdown(g *ui.Game) ui.Feed {
	nearest := uint32(math.MaxUint32)
	for _, ms := range [...]uint32{g.Scene.Table.GetAbortInMs(), g.Scene.Player(games.White).GetClaimInMs(), g.Scene.Player(games.Black).GetClaimInMs()} {
		if ms > 0 {
			nearest = min(nearest, ms)
		}
	}
	if nearest == math.MaxUint32 {
		return nil
	}
	// Each scene gives the end a little differently, and a different feed would be started afresh.
	const grain = 50 * time.Millisecond
	return ui.Countdown{To: endOf(g, nearest).Add(grain - 1).Truncate(grain)}
}

// deadline says what will happen soon unless someone acts, or nothing. An abort
// comes first, since it ends the game by itself.
func deadline(c *ui.Context) []text.Text {
	for _, line := range [...]text.Text{abortDeadline(c), claimDeadline(c, games.White), claimDeadline(c, games.Black)} {
		if !line.IsZero() {
			return []text.Text{line}
		}
	}
	return nil
}

func abortDeadline(c *ui.Context) text.Text {
	g := c.Game
	seconds, mover, dice := secondsLeft(c, g.Scene.Table.GetAbortInMs()), g.Scene.Table.GetMover(), g.HasDice()
	switch {
	case seconds <= 0 || seconds > int(ui.CountdownFrom.Seconds()):
		return text.Text{}
	case g.Phase() == pb.Phase_PHASE_WAITING:
		return say("deadline.invitation", seconds)
	case g.IsYou(mover) && dice:
		return say("deadline.your_roll", seconds)
	case g.IsYou(mover):
		return say("deadline.your_move", seconds)
	case dice:
		return say("deadline.roll", who(g, mover), seconds)
	default:
		return say("deadline.move", who(g, mover), seconds)
	}
}

func claimDeadline(c *ui.Context, absent pb.Side) text.Text {
	g := c.Game
	switch seconds := secondsLeft(c, g.Scene.Player(absent).GetClaimInMs()); {
	case seconds <= 0 || g.Holds(absent):
		return text.Text{}
	case g.Seated():
		return say("deadline.your_claim", who(g, absent), seconds)
	default:
		return say("deadline.claim", who(g, absent), seconds)
	}
}
