package simulation

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// party is the clients of one game after another.
type party struct {
	game *pb.Create
	// leavesAt is when they all switch off, in mid-game. Zero means that they play to the end.
	leavesAt time.Duration
	hosted   atomic.Pointer[pb.Table]
	done     atomic.Bool
}

func (c *client) stays(p *party) bool {
	c.idle(c.luck.upTo(120 * time.Millisecond))
	return !p.done.Load() && !c.world.overdue() && (p.leavesAt == 0 || time.Since(c.world.began) < p.leavesAt)
}

func (c *client) playing() bool {
	return c.view.GetTable() != nil && c.view.GetTable().GetResult() == nil
}

func (c *client) seated() bool { return len(c.view.GetSeats()) > 0 }

// host starts games for as long as the storm lasts.
func (c *client) host(p *party) {
	defer p.done.Store(true)
	for c.stays(p) {
		switch {
		case c.playing():
			p.hosted.Store(c.view.GetTable())
			c.play()
		case c.world.stormy() || c.offers("home.resume"):
			c.createOrResume(p.game)
		case !c.world.calm(): // a game that it finished may yet come back
		default:
			return
		}
	}
}

func (c *client) create(game *pb.Create) {
	c.send(&pb.Input{Kind: &pb.Input_Create{Create: game}})
}

// createOrResume leaves no game unfinished that a failover has brought back.
func (c *client) createOrResume(game *pb.Create) {
	if c.offers("home.resume") {
		c.choose("home.resume")
	} else {
		c.create(game)
	}
}

func (c *client) guest(p *party) {
	for c.stays(p) {
		switch hosted := p.hosted.Load(); {
		case c.playing() && c.seated():
			c.play()
		case hosted != nil && (hosted.GetGame() != c.view.GetTable().GetGame() || c.playing()):
			c.send(&pb.Input{Kind: &pb.Input_Join{Join: &pb.Join{Code: hosted.GetCode()}}})
		}
	}
}

func (c *client) watch(p *party) {
	for c.stays(p) {
		if game := p.hosted.Load().GetGame(); game != "" && game != c.view.GetTable().GetGame() {
			c.send(&pb.Input{Kind: &pb.Input_Watch{Watch: &pb.Watch{Game: game}}})
		}
	}
}

func (c *client) press(button pb.Button) bool {
	return c.send(servertest.Key(button, pb.KeyPhase_KEY_PHASE_PRESS))
}

// play presses the next key of the medium bot's turn, if it is this client's.
func (c *client) play() {
	table := c.view.GetTable()
	switch {
	case !c.playing() || table.GetPaused():
	case c.screen() != "board":
		c.press(servertest.Back)
	case table.GetMode() == pb.Mode_MODE_BOT && (table.GetPhase() == pb.Phase_PHASE_HANDOFF || table.GetPhase() == pb.Phase_PHASE_BLOCKED):
		c.confirm(rollOrPass)
	case !slices.Contains(c.view.GetSeats(), table.GetMover()):
	case table.GetPhase() == pb.Phase_PHASE_ROLL:
		c.confirm(rollOrPass)
	case table.GetPhase() == pb.Phase_PHASE_MOVE:
		c.move(table)
	}
}

func (c *client) move(table *pb.Table) {
	game, err := games.DiceChess(table.GetPosition())
	var plan []string
	if err == nil {
		plan, err = game.Plan(bot.Medium.String(), rand.New(rand.NewPCG(c.world.seed, uint64(table.GetTurn()))), nil)
	}
	if err != nil {
		c.world.t.Error(err)
		return
	}
	focus, target := c.view.GetFocus(), plan[0][:2]
	if focus.GetInHand() != "" {
		target = plan[0][2:4]
	}
	pressed := time.Now()
	arrow, leadsTo := firstArrow(c.view.GetChoices(), focus.GetCursor(), target)
	switch {
	case leadsTo == "" || len(c.view.GetScreen().GetRows()) > 0:
		c.confirm(focus.GetInHand() + focus.GetCursor())
	case c.press(arrow) && c.view.GetFocus().GetRevision().GetPosition() == focus.GetRevision().GetPosition():
		if now := c.view.GetFocus(); now.GetCursor() != leadsTo && !c.world.losses.since(pressed) {
			c.world.broken(appliesOnce, "input %d of run %d should lead from %v to %s, and led to %v", c.answered, c.run, focus, leadsTo, now)
		}
	}
}

// confirm presses OK, and notes what its player meant by it.
func (c *client) confirm(meaning string) {
	if c.tv != nil {
		c.world.phones.mean(c.view.GetTable().GetGame(), meaning)
	} else {
		c.world.meant.Store(input{player.Sign(player.DeviceID(c.token), c.player, c.run).Run, c.answered + 1}, meaning)
	}
	c.press(servertest.OK)
}

// firstArrow starts the shortest route between two squares. It leads nowhere if there is none to take.
func firstArrow(choices []*pb.Choice, from, to string) (_ pb.Button, leadsTo string) {
	reached := []string{to}
	for i := 0; i < len(reached) && from != to; i++ {
		for _, choice := range choices {
			arrow := slices.IndexFunc(choice.GetPress(), func(next uint32) bool { return choices[next].GetSquare() == reached[i] })
			if arrow >= 0 && choice.GetSquare() == from {
				return servertest.Up + pb.Button(arrow), reached[i]
			}
			if arrow >= 0 && !slices.Contains(reached, choice.GetSquare()) {
				reached = append(reached, choice.GetSquare())
			}
		}
	}
	return 0, ""
}
