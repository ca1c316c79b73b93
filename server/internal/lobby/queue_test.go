package lobby

import (
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var blitz = &pb.TimeControl{InitialSeconds: 300, IncrementSeconds: 3}

// inQueue runs a test in a bubble, with a queue and its job on one node.
func inQueue(t *testing.T, limits room.Options, test func(t *testing.T, q *Queue, s *storetest.Flaky)) {
	synctest.Test(t, func(t *testing.T) {
		s := &storetest.Flaky{Store: &storetest.Memory{}}
		members, err := membership.Join(t.Context(), s, false)
		if err != nil {
			t.Fatal(err)
		}
		jobs := coordinator.New(coordinator.Config{Store: s, Members: members, Log: zap.NewNop()})
		q := NewQueue(newLobby(t, s, limits), members, jobs)
		jobs.Handle(PairingJob, q.Pair)
		defer q.Close()
		defer jobs.Close()
		test(t, q, s)
	})
}

type seeker struct {
	*Seek
	t        *testing.T
	occupant *stored.Occupant
}

func seek(t *testing.T, q *Queue, id string, rating float64) seeker {
	s := seeker{q.Seek(blitz), t, &stored.Occupant{Device: id, Rating: &stored.Rating{Value: rating}}}
	if _, err := s.Check(t.Context(), s.occupant); err != nil {
		t.Error(err)
	}
	return s
}

func (s seeker) game() string {
	synctest.Wait()
	game, err := s.Check(s.t.Context(), s.occupant)
	if err != nil {
		s.t.Fatal(err)
	}
	return game
}

func TestSeekersWhoComeAtOnceAreEachPairedOnce(t *testing.T) {
	inQueue(t, room.Options{}, func(t *testing.T, q *Queue, _ *storetest.Flaky) {
		seekers := make([]seeker, 16)
		var arriving sync.WaitGroup
		for i := range seekers {
			arriving.Go(func() { seekers[i] = seek(t, q, strconv.Itoa(i), 1500) })
		}
		arriving.Wait()
		players := map[string]int{}
		for _, s := range seekers {
			players[s.game()]++
		}
		for game, count := range players {
			if !IsID(game) || count != 2 {
				t.Errorf("game %q has %d players", game, count)
			}
		}
	})
}

func TestDistantRatingsMeetWithNobodyAsking(t *testing.T) {
	inQueue(t, room.Options{}, func(t *testing.T, q *Queue, s *storetest.Flaky) {
		seek(t, q, "ann", 1500)
		seek(t, q, "bob", 2150) // ten seconds away
		for _, want := range []bool{false, true} {
			time.Sleep(6 * time.Second)
			if queue := read(t, s); started(queue.GetTickets()[0]) != want {
				t.Fatalf("started should be %v in {%v}", want, queue)
			}
		}
	})
}

func read(t *testing.T, s store.Store) *stored.Queue {
	value, _ := s.Get(t.Context(), "seeks/300+3")
	queue := &stored.Queue{}
	if err := proto.Unmarshal(value, queue); err != nil {
		t.Fatal(err)
	}
	return queue
}

func TestAnEndedConnectionCannotTakeOutItsSuccessorsTicket(t *testing.T) {
	inQueue(t, room.Options{}, func(t *testing.T, q *Queue, _ *storetest.Flaky) {
		old, current := seek(t, q, "ann", 1500), seek(t, q, "ann", 1500)
		if current.game() != "" {
			t.Fatal("a player was paired with themself")
		}
		old.Suspend(t.Context())
		if seek(t, q, "bob", 1500).game() == "" {
			t.Error("the ticket is gone")
		}
	})
}

func TestATicketThatCouldNotBeTakenOutGoesWhenTheStoreIsBack(t *testing.T) {
	inQueue(t, room.Options{}, func(t *testing.T, q *Queue, s *storetest.Flaky) {
		ann := seek(t, q, "ann", 1500)
		synctest.Wait()
		s.SetDown(true)
		ann.Leave(t.Context())
		time.Sleep(time.Minute)
		s.SetDown(false)
		time.Sleep(2 * leaveRetry)
		if queue := read(t, s); len(queue.GetTickets()) > 0 {
			t.Errorf("the queue is {%v}", queue)
		}
	})
}

func TestAPairOnAFullServerIsToldAndOneWhoLeavesFreesTheOther(t *testing.T) {
	inQueue(t, room.Options{MaxRooms: 1}, func(t *testing.T, q *Queue, s *storetest.Flaky) {
		if _, err := q.lobby.Create(t.Context(), stage.Draft{Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE}}); err != nil {
			t.Fatal(err)
		}
		ann, bob := seek(t, q, "ann", 1500), seek(t, q, "bob", 1500)
		synctest.Wait()
		_, err := ann.Check(t.Context(), ann.occupant)
		if refusal, _ := text.RefusalOf(err); refusal.GetReason() != pb.Reason_REASON_SERVER_FULL {
			t.Fatalf("got %v", err)
		}
		if game := bob.Leave(t.Context()); game != "" || ann.game() != "" || read(t, s).GetTickets()[0].GetPairing() != nil {
			t.Errorf("bob left %q, and the queue is {%v}", game, read(t, s))
		}
	})
}
