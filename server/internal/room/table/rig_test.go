package table

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Devices. On one remote and against a bot, the person is ann.
const (
	ann = "player-ann" // White
	bob = "player-bob" // Black
	eve = "player-eve" // a spectator
)

const (
	white, black, nobody = games.White, games.Black, games.Nobody

	waiting = pb.Phase_PHASE_WAITING
	toRoll  = pb.Phase_PHASE_ROLL
	toMove  = pb.Phase_PHASE_MOVE
	handoff = pb.Phase_PHASE_HANDOFF
	blocked = pb.Phase_PHASE_BLOCKED

	ms  = time.Millisecond
	sec = time.Second

	// emptyRoll allows no move while the queen is walled in.
	emptyRoll = "QQQ"
)

var (
	secret    = bytes.Repeat([]byte{0xa7}, 32)
	attentive = stage.Presence{Attentive: true}
	blitz     = &pb.TimeControl{InitialSeconds: 180, IncrementSeconds: 2}
)

func person(player string) *stored.Occupant { return &stored.Occupant{Device: player, Name: "Someone"} }

func draft(mode pb.Mode, setup *stored.Setup, opponent *stored.Occupant) stage.Draft {
	setup = proto.CloneOf(setup)
	if setup == nil {
		setup = &stored.Setup{}
	}
	setup.Mode = mode
	return stage.Draft{Setup: setup, White: person(ann), Black: opponent}
}

func online(setup *stored.Setup) stage.Draft  { return draft(pb.Mode_MODE_ONLINE, setup, person(bob)) }
func invited(setup *stored.Setup) stage.Draft { return draft(pb.Mode_MODE_ONLINE, setup, nil) }
func hotSeat(setup *stored.Setup) stage.Draft {
	return draft(pb.Mode_MODE_HOT_SEAT, setup, person(ann))
}
func withBot(setup *stored.Setup) stage.Draft {
	return draft(pb.Mode_MODE_BOT, setup, &stored.Occupant{Name: "Bot", Bot: "easy"})
}

// rig runs a table as a room does, on a clock and a log of its own.
type rig struct {
	testing.TB
	table  *Table
	log    []*stored.Event
	now    time.Time
	epoch  uint32
	loaded []string // rolls, such as "PNB", that replace the next fair ones
	random *rand.Rand
}

// begin starts a game with its players at the table.
func begin(t testing.TB, d stage.Draft) *rig {
	r := &rig{TB: t, now: time.Unix(1_800_000_000, 0), random: rand.New(rand.NewPCG(1, 2))}
	r.log = Opening(d, secret, "123456", r.now)
	r.restart(0)
	r.attend(ann, attentive)
	r.attend(bob, attentive)
	return r
}

// replay loads a new table from the log.
func (r *rig) replay() *Table {
	r.Helper()
	r.epoch++
	table, err := Load(nil, "game", r.log, r.epoch, r.now)
	if err != nil {
		r.Fatal(err)
	}
	return table
}

// restart loses all that is not stored, connections included.
func (r *rig) restart(outage time.Duration) {
	r.Helper()
	r.now = r.now.Add(outage)
	r.table = r.replay()
}

func (r *rig) commit(events []*stored.Event) {
	r.Helper()
	for _, event := range events {
		if rolled := event.GetRolled(); rolled != nil && len(r.loaded) > 0 {
			for i, letter := range r.loaded[0] {
				rolled.Faces[i] = byte(strings.IndexRune("PNBRQK", letter) + 1)
			}
			r.loaded = r.loaded[1:]
		}
		r.log = append(r.log, proto.CloneOf(event))
		if err := r.table.Apply(event, r.now); err != nil {
			r.Fatal(err)
		}
	}
}

// try sends a command that, unless it says otherwise, saw the table as it is.
func (r *rig) try(player string, c stage.Command) error {
	r.Helper()
	c.Player = player
	if c.Seen == (stage.Revision{}) {
		c.Seen = r.revision()
	}
	events, err := r.table.Decide(c, r.now)
	r.commit(events)
	return err
}

func (r *rig) do(player string, c stage.Command) {
	r.Helper()
	r.refuse(player, c, nil)
}

func (r *rig) refuse(player string, c stage.Command, want error) {
	r.Helper()
	if err := r.try(player, c); !errors.Is(err, want) {
		r.Fatalf("%+v from %s: got %v, want %v", c, player, err, want)
	}
}

func (r *rig) ok(player string) {
	r.Helper()
	r.do(player, stage.Command{Verb: stage.OK})
}

// roll presses OK for these dice, and then plays the actions.
func (r *rig) roll(player, dice string, actions ...string) {
	r.Helper()
	r.loaded = append(r.loaded, dice)
	r.ok(player)
	r.play(player, actions...)
}

func (r *rig) play(player string, actions ...string) {
	r.Helper()
	for _, action := range actions {
		r.do(player, stage.Command{Verb: stage.Play, Text: action})
	}
}

// firstRound gives each side of an online game one turn, in no time.
func (r *rig) firstRound() {
	r.Helper()
	r.roll(ann, "NQQ", "b1c3")
	r.roll(bob, "NQQ", "b8c6")
}

func (r *rig) attend(player string, presence stage.Presence) { r.table.attend(player, presence, r.now) }
func (r *rig) drop(player string)                            { r.table.drop(player, r.now) }

// wait lets time pass, in which bots answer at once and alarms ring on time.
func (r *rig) wait(d time.Duration) {
	r.Helper()
	until := r.now.Add(d)
	for {
		r.think()
		alarm := r.table.Alarm()
		if alarm == (reducer.Alarm{}) || alarm.At.After(until) {
			r.now = until
			return
		}
		if alarm.At.After(r.now) {
			r.now = alarm.At
		}
		r.ring(alarm)
		if r.table.Alarm() == alarm {
			r.Fatalf("the alarm %+v would ring for ever", alarm)
		}
	}
}

// after waits for d, and checks that the table changes then and no sooner.
func (r *rig) after(d time.Duration) {
	r.Helper()
	r.table.surface.TakeChange()
	if r.wait(d - ms); r.table.surface.TakeChange() != stage.Unchanged {
		r.Fatalf("the table changed before %v", d)
	}
	if r.wait(ms); r.table.surface.TakeChange() == stage.Unchanged {
		r.Fatalf("nothing happened after %v", d)
	}
}

// idles checks that nothing happens unasked for half a minute.
func (r *rig) idles() {
	r.Helper()
	r.table.surface.TakeChange()
	if r.wait(30 * sec); r.table.surface.TakeChange() != stage.Unchanged {
		r.Fatal("the table changed by itself")
	}
}

func (r *rig) ring(alarm reducer.Alarm) {
	r.Helper()
	events, err := r.table.Hear(alarm, r.now)
	if err != nil {
		r.Fatal(err)
	}
	r.commit(events)
}

func (r *rig) think() {
	r.Helper()
	if question, open := r.table.planner.job(); open {
		r.work(question)
	}
}

// work does a job, and gives its answer to the table that asked.
func (r *rig) work(job reducer.Job) {
	r.Helper()
	answer, err := job.Do(r.Context(), reducer.Mind{Random: r.random})
	if err != nil {
		r.Fatal(err)
	}
	r.commit(answer(r.now))
}

func (r *rig) scene() *stage.Scene      { return r.table.Scene(r.now) }
func (r *rig) view() *pb.Table          { return r.table.painter.view(r.now) }
func (r *rig) revision() stage.Revision { return r.table.surface.Stamp.Revision }

func (r *rig) expect(mover pb.Side, phase pb.Phase) {
	r.Helper()
	if view := r.view(); view.GetMover() != mover || view.GetPhase() != phase {
		r.Fatalf("got %v in %v, want %v in %v", view.GetMover(), view.GetPhase(), mover, phase)
	}
}

func (r *rig) expectEnd(winner pb.Side, ending pb.Ending) {
	r.Helper()
	if got, want := r.view().GetResult(), (&pb.Result{Winner: winner, Ending: ending}); got == nil || got.GetWinner() != winner || got.GetEnding() != ending {
		r.Fatalf("the result is {%v}, want {%v}", got, want)
	}
}

func (r *rig) expectFocus(cursor, inHand string) {
	r.Helper()
	if got := r.table.focus.current(); got.Cursor != cursor || got.InHand != inHand {
		r.Fatalf("the cursor is on %q with %q in hand, want %q with %q", got.Cursor, got.InHand, cursor, inHand)
	}
}

func (r *rig) expectClock(side pb.Side, left time.Duration, running bool) {
	r.Helper()
	if got := r.scene().Player(side).GetClock(); got.GetLeftMs() != millis(left) || got.GetRunning() != running {
		r.Fatalf("the clock of %v is {%v}, want %v left and running %v", side, got, left, running)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
