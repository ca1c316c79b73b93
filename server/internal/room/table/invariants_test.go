package table

import (
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// checker follows a rig's log with an engine of its own.
type checker struct {
	r       *rig
	referee engine.Game
	read    int // events that the referee has seen
	result  *pb.Result
	left    [2]time.Duration // the most that each clock may show
	atTurn  [2]time.Duration // the same as the turn began
}

func newChecker(r *rig) checker {
	c := checker{r: r, referee: engine.NewGame()}
	if position := r.table.match.setup.GetPosition(); position != "" {
		var err error
		c.referee, err = engine.ParseDFEN(position)
		equal(r, "the start", err, nil)
	}
	initial := time.Duration(r.table.match.setup.GetTimeControl().GetInitialSeconds()) * sec
	c.left = [2]time.Duration{initial, initial}
	c.atTurn = c.left
	return c
}

func (c *checker) check() {
	r := c.r
	r.Helper()
	for ; c.read < len(r.log); c.read++ {
		c.follow(r.log[c.read])
	}
	scene := r.scene()
	equal(r, "position", scene.Table.GetPosition(), c.referee.DFEN())
	if c.result != nil && !proto.Equal(scene.Result, c.result) {
		r.Fatalf("the result changed from {%v} to {%v}", c.result, scene.Result)
	}
	c.result = scene.Result
	c.checkFocus(scene)
	c.checkClocks(scene)
}

// follow plays an event, and allows for the time that it may give back.
func (c *checker) follow(event *stored.Event) {
	mover := c.referee.Mover()
	if sender := event.GetSender(); sender != nil && event.GetClocks() != nil {
		c.left[sender.GetSide()-white] += maxLagCredit
	}
	var err error
	switch kind := event.GetKind().(type) {
	case *stored.Event_Rolled:
		faces := kind.Rolled.GetFaces()
		err = c.referee.Roll([3]engine.Kind{engine.Kind(faces[0]), engine.Kind(faces[1]), engine.Kind(faces[2])})
		if len(c.referee.Actions(nil)) == 0 {
			c.left[mover] = max(c.left[mover], c.atTurn[mover])
		}
	case *stored.Event_Acted:
		action, _ := engine.ParseAction(kind.Acted.GetAction()) // the zero action is never legal
		err = c.referee.Play(action)
	case *stored.Event_Passed:
		err = c.referee.EndTurn()
		c.left[mover] += time.Duration(c.r.table.match.setup.GetTimeControl().GetIncrementSeconds()) * sec
		c.atTurn = c.left
	}
	equal(c.r, "the referee", err, nil)
}

func (c *checker) checkFocus(scene *stage.Scene) {
	focus := c.r.table.focus.current()
	choosing := scene.Table.GetPhase() == toMove && !scene.Player(scene.Table.GetMover()).GetBot()
	onChoice := slices.ContainsFunc(scene.Choices, func(choice *pb.Choice) bool { return choice.GetSquare() == focus.Cursor })
	if onChoice != choosing || !choosing && focus.Cursor != "" {
		c.r.Fatalf("the focus is %+v in {%v}", focus, scene.Table)
	}
}

// checkClocks lets a clock gain only its increment, a forced pass and forgiven lag.
func (c *checker) checkClocks(scene *stage.Scene) {
	running := 0
	for i, side := range games.Sides {
		clock := scene.Player(side).GetClock()
		left := time.Duration(clock.GetLeftMs()) * ms
		if left > c.left[i] {
			c.r.Fatalf("the clock of %v ran backwards, from at most %v to %v", side, c.left[i], left)
		}
		c.left[i] = left
		if clock.GetRunning() {
			running++
		}
	}
	if running > 1 || running > 0 && scene.Result != nil {
		c.r.Fatalf("%d clocks run in {%v}", running, scene.Table)
	}
}

// forgetClocks allows for a restart, which gives back the time since the last stored event.
func (c *checker) forgetClocks() { c.left = c.r.table.clocks.left }

// durable describes all of a table that must survive a restart.
func durable(t *Table) string {
	m, left := &t.match, t.clocks.left
	if side := t.clocks.timedSide(); side != nobody {
		left[side-white] += t.clocks.spent // as a move charged it
	}
	text := fmt.Sprintln(m.game.Notation(), m.phase(), m.history.turn, m.history.actions, m.history.diceSide, m.history.dice, m.history.lastActions,
		m.result, m.endedAt.UnixMilli(), m.offer, t.offers.cube, t.offers.rematch,
		left, t.clocks.turnStart, t.surface.Stamp.Position, t.surface.Stamp.MeaningAt)
	for _, s := range m.seats {
		text += fmt.Sprintln(s.occupant, s.seed, s.rolled, s.cursor, s.offers)
	}
	return text
}
