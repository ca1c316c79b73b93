package table

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var streams = flag.Int("streams", 40, "how many seeded streams TestRandomStreams plays")

const streamLength = 400

// TestRandomStreams throws keys, requests, time, disconnects and restarts at a
// table. A failure is reproduced by its name: -run 'TestRandomStreams/seed=7$'.
func TestRandomStreams(t *testing.T) {
	for seed := range uint64(*streams) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			s := newStream(t, seed)
			for step := 0; step < streamLength && s.stepsAfterEnd < 20; step++ {
				s.step()
				s.check()
			}
			s.finishWithKeys()
			s.restart(sec)
			s.checkEndsOnce()
		})
	}
}

// stream is a rig that is driven at random, and what its checks remember.
type stream struct {
	*rig
	checker
	revisions     []stage.Revision
	alarms        []reducer.Alarm
	questions     []reducer.Job
	stepsAfterEnd int
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func newStream(t *testing.T, seed uint64) *stream {
	random := rand.New(rand.NewPCG(seed, 0))
	setup := &stored.Setup{
		Position: pick(random, "", "", onlyPawn, onlyPromotion,
			"r3k2r/1Pp2ppp/8/3pP3/8/8/PpP2PPP/R3K2R w KQkq d6 0 9", "4k3/3ppp2/8/8/8/8/3PPP2/4K3 b - - 90 60"),
		TimeControl: pick(random, nil, blitz, blitz, &pb.TimeControl{InitialSeconds: 8, IncrementSeconds: 1}),
		Doubling:    random.IntN(2) == 0,
		Rated:       random.IntN(4) == 0,
	}
	d := pick(random, online, online, invited, hotSeat, withBot)(setup)
	if random.IntN(2) == 0 {
		d.White, d.Black = d.Black, d.White
	}
	r := begin(t, d)
	r.random = random
	return &stream{rig: r, checker: newChecker(r)}
}

func (s *stream) step() {
	s.revisions = append(s.revisions, s.revision())
	s.alarms = append(s.alarms, s.table.Alarm())
	if question, open := s.table.planner.job(); open {
		s.questions = append(s.questions, question)
	}
	if s.table.match.result != nil {
		s.stepsAfterEnd++
	}
	random := s.random
	player := pick(random, ann, bob, eve)
	switch n := random.IntN(100); {
	case n < 55:
		s.send(cmp.Or(s.table.match.seat(s.table.match.awaited()).occupant.Player(), ann))
	case n < 70:
		s.send(player)
	case n < 85:
		s.wait(pick(random, 100*ms, 300*ms, 600*ms, 600*ms, 2*sec, 2*sec, 5*sec))
	case n < 92:
		s.attend(player, stage.Presence{Attentive: random.IntN(4) > 0, AutoPlay: random.IntN(2) == 0, AutoRoll: random.IntN(2) == 0, TurnBoard: random.IntN(2) == 0})
	case n < 94:
		s.drop(player)
		s.wait(pick(random, 0, 0, 0, 0, sec, 61*sec))
	case n < 98:
		s.deliverLate()
	default:
		s.restartAndCompare(pick(random, 0, sec, time.Minute))
	}
}

func (s *stream) send(player string) {
	random := s.random
	c := stage.Command{
		Verb: pick(random, stage.OK, stage.OK, stage.OK, stage.OK, stage.OK, stage.OK, stage.OK, stage.OK, stage.OK, stage.OK, stage.Arrow, stage.Arrow, stage.Arrow, stage.Arrow,
			stage.Back, stage.Menu, stage.PointSquare, stage.PointOption, stage.Play, stage.Restore, stage.Sit, stage.Seed, stage.Offer, stage.Offer, stage.Accept, stage.Decline, stage.Claim, 0),
		Direction:  cursor.Direction(random.IntN(4)),
		Repeat:     random.IntN(4) == 0,
		Option:     random.IntN(6) - 1,
		Kind:       pick(random, stage.Draw, stage.Double, stage.Rematch),
		Lag:        pick(random, 0, 80*ms, 10*sec),
		Text:       cursor.Square{File: int8(random.IntN(9)), Rank: int8(random.IntN(9))}.String(),
		Commitment: fairdice.Commitment(secret),
		Occupant:   person(player),
		Run:        1,
		Seq:        uint32(len(s.revisions)),
	}
	c.Focus = stage.Focus{Cursor: c.Text, Option: c.Option}
	if moves := s.table.match.game.Moves(); c.Verb == stage.Play && len(moves) > 0 {
		c.Text = pick(random, moves...).Name
	}
	if random.IntN(8) == 0 {
		c.Seen = pick(random, s.revisions[max(len(s.revisions)-10, 0):]...)
	}
	if random.IntN(1000) == 0 {
		c.Verb = stage.Resign
	}
	before := s.revision()
	err := s.try(player, c)
	if _, typed := text.RefusalOf(err); err != nil && !typed {
		s.Fatalf("%+v: the error %q is no refusal", c, err)
	}
	if err != nil && s.revision() != before && s.table.match.result == nil { // a flag may have fallen
		s.Fatalf("%+v was refused and yet changed the table", c)
	}
}

// deliverLate repeats an alarm or a bot's answer that has been overtaken.
func (s *stream) deliverLate() {
	before := s.revision()
	if alarm := pick(s.random, s.alarms...); alarm != s.table.Alarm() {
		s.ring(alarm)
	}
	if len(s.questions) > 0 {
		s.work(pick(s.random, s.questions...))
	}
	equal(s, "revision", s.revision(), before)
}

func (s *stream) restartAndCompare(outage time.Duration) {
	before := durable(s.table)
	s.restart(outage)
	equal(s, "the state after replay", durable(s.table), before)
	s.forgetClocks()
}

// finishWithKeys shows that the stream has not left the game stuck: players who
// come back and only press OK, or turn an offer down, always get further.
func (s *stream) finishWithKeys() {
	if s.table.match.phase() == waiting {
		s.do(bob, stage.Command{Verb: stage.Sit, Occupant: person(bob)})
	}
	players := []string{ann, bob, eve}
	for _, player := range players {
		s.attend(player, attentive)
	}
	s.check()
	for range 10 {
		before := len(s.log)
		for try := 0; len(s.log) == before && s.table.match.result == nil; try++ {
			if try == 3 { // a piece, a square and an option
				s.Fatalf("keys cannot leave {%v}", s.view())
			}
			for _, player := range players {
				_ = s.try(player, decline(s.table.match.offer.GetKind())) // refused to all but one
				_ = s.try(player, stage.Command{Verb: stage.OK})
				s.check()
			}
			s.wait(passPause)
			s.check()
		}
	}
	if s.table.match.result == nil {
		_ = s.try(ann, stage.Command{Verb: stage.Resign}) // her flag may fall instead
	}
	s.check()
	s.restartAndCompare(0)
}

func (s *stream) checkEndsOnce() {
	ends := 0
	if s.table.match.game.Result() != nil {
		ends++
	}
	var offered pb.OfferKind
	for _, event := range s.log {
		offered = cmp.Or(event.GetOffered().GetKind(), offered)
		answer := event.GetAnswered()
		if event.GetEnded() != nil || answer != nil && (offered == stage.Draw && answer.GetAccepted() || offered == stage.Double && !answer.GetAccepted()) {
			ends++
		}
	}
	equal(s, "ends", ends, 1)
}
