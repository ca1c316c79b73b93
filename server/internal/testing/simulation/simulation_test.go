package simulation

import (
	"flag"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

var (
	seeds = flag.Uint64("seeds", 2, "how many seeds to run")
	first = flag.Uint64("first", 0, "the first seed")
)

const (
	machines = 3
	// calm is how long after the storm its harm may still be felt.
	calm = 15 * time.Second
	// aftermath is long enough for a finished game to leave memory.
	aftermath = 65 * time.Second
)

// scenario is what happens to a world.
type scenario struct {
	seed uint64
	// storm is how long faults go on. All must be played within deadline.
	storm, deadline time.Duration
	oddsOfMishap    int // one in so many, at each step of a call; 0 spares calls and nodes
	losesWrites     bool
	restless        bool // nodes only stop, or send their clients on, so that rooms keep moving
	cast            func(*world)

	// sabotage stands between the nodes and the store, in order to break the promise sabotaged.
	sabotage  func(*world) store.Store
	sabotaged invariant
}

// world is one seed's cluster, clients and evidence.
type world struct {
	scenario
	t       *testing.T
	began   time.Time
	log     *zap.Logger
	tasks   sync.WaitGroup
	clients sync.WaitGroup
	runs    atomic.Uint32
	moves   atomic.Uint32 // of rooms, by the nodes that have ended
	over    chan struct{}

	store    *storetest.Memory
	served   store.Store // what the nodes reach
	bus      storetest.Bus
	machines [machines]atomic.Pointer[process]

	leases    leases
	losses    losses
	phones    phoneInputs
	sightings sync.Map    // a set of sighting
	meant     sync.Map    // what each OK was for, by input
	caught    atomic.Bool // the sabotaged promise was found broken
}

func TestAClusterKeepsItsPromisesThroughAStorm(t *testing.T) {
	for seed := *first; seed < *first+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			simulate(t, scenario{
				seed: seed, storm: 40 * time.Second, deadline: 15 * time.Minute,
				oddsOfMishap: []int{100, 400, 2000}[seed%3], losesWrites: seed%2 == 1, cast: everyone,
			})
		})
	}
}

func TestRoomsThatKeepMovingKeepThePromises(t *testing.T) {
	for seed := *first; seed < *first+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			simulate(t, scenario{
				seed: seed, storm: 40 * time.Second, deadline: 15 * time.Minute,
				oddsOfMishap: []int{400, 100, 2000}[seed%3], losesWrites: seed%4 == 3, restless: true, cast: everyone,
			})
		})
	}
}

func everyone(w *world) {
	host, guest, watch := (*client).host, (*client).guest, (*client).watch
	w.start(&party{game: online(300)}, host, guest, watch)
	w.start(&party{game: online(20)}, host, guest, watch)
	w.start(&party{game: againstBot()}, host, watch)
	w.start(&party{game: online(20), leavesAt: w.storm/4 + newLuck(w.seed, 0).upTo(w.storm/2)}, host, guest)
	w.start(&party{}, (*client).sitAtHome)
	w.start(&party{game: againstBot()}, (*client).lendToPhones)
	w.start(&party{game: againstBot()}, (*client).lendToDevices)
	w.startSeekers(4)
	w.start(&party{game: againstBot()}, (*client).getBanned)
	w.startFeud()
}

func online(seconds uint32) *pb.Create {
	return &pb.Create{Mode: pb.Mode_MODE_ONLINE, TimeControl: &pb.TimeControl{InitialSeconds: seconds}}
}

func againstBot() *pb.Create { return &pb.Create{Mode: pb.Mode_MODE_BOT, Bot: bot.Medium.String()} }

func simulate(t *testing.T, s scenario) {
	cryptotest.SetGlobalRandom(t, s.seed)
	synctest.Test(t, func(t *testing.T) {
		core, logs := observer.New(zap.InfoLevel)
		w := &world{scenario: s, t: t, began: time.Now(), log: zap.New(core), over: make(chan struct{}), store: &storetest.Memory{}}
		w.leases.world, w.leases.holders = w, map[string]*wire{}
		if w.served = w.store; s.sabotage != nil {
			w.served = s.sabotage(w)
		}
		defer w.report(logs)
		defer w.checkMoves()
		defer w.tasks.Wait()
		defer close(w.over)
		w.run()
	})
}

func (w *world) run() {
	for place := range machines {
		w.tasks.Go(func() { w.runMachine(place) })
	}
	if w.losesWrites {
		w.tasks.Go(w.loseWrites)
	}
	w.cast(w)
	w.clients.Wait()
	for w.anyUnsettled() && !w.overdue() { // deserted games end by their own timers
		time.Sleep(5 * time.Second)
	}
	if w.caught.Load() {
		return
	}
	time.Sleep(aftermath)
	w.checkMemory()
	games, events := w.checkGames()
	switch {
	case w.sabotaged != "" && !w.caught.Load():
		w.t.Errorf("no checker noticed that this was broken: %s", w.sabotaged)
	case w.sabotaged == "" && games == 0:
		w.t.Error("no game was played")
	}
	w.t.Logf("%d games, %d events, %d failovers", games, events, len(w.losses.all()))
}

func (w *world) checkMoves() {
	if moves := w.moves.Load(); moves > 0 {
		w.t.Logf("%d moves of rooms", moves)
	} else if w.restless {
		w.t.Error("no room moved")
	}
}

func (w *world) newClient() *client {
	run := w.runs.Add(1)
	return &client{world: w, luck: newLuck(w.seed, uint64(1000+run)), run: run}
}

// start gives each role a client. Unless its party leaves early, it ends by checking what it holds.
func (w *world) start(p *party, roles ...func(*client, *party)) {
	for _, role := range roles {
		c := w.newClient()
		w.clients.Go(func() {
			defer c.hangUp()
			if role(c, p); p.leavesAt == 0 {
				c.checkCaughtUp()
			}
		})
	}
}

func (w *world) stormy() bool  { return time.Since(w.began) < w.storm }
func (w *world) harmful() bool { return w.oddsOfMishap > 0 && w.stormy() }
func (w *world) calm() bool    { return time.Since(w.began) > w.storm+calm }
func (w *world) overdue() bool { return time.Since(w.began) > w.deadline || w.caught.Load() }

func (w *world) note(format string, args ...any) { w.log.Sugar().Infof(format, args...) }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// report fails on a panic that a node contained, and tells the story of a failed run.
func (w *world) report(logs *observer.ObservedLogs) {
	for _, entry := range logs.All() {
		if line := fmt.Sprint(entry.Time.Sub(w.began), " ", entry.Message, " ", entry.ContextMap()); strings.Contains(line, "panic") {
			w.t.Error(line)
		} else if w.t.Failed() {
			w.t.Log(line)
		}
	}
}
