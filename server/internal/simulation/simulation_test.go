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
	"github.com/rollroom/rollroom/server/internal/store/storetest"
)

var (
	seeds = flag.Uint64("seeds", 2, "how many seeds to run")
	first = flag.Uint64("first", 0, "the first seed")
)

const (
	machines = 3
	// storm is how long faults go on. All must be played within deadline.
	storm    = 40 * time.Second
	deadline = 15 * time.Minute
	// aftermath is long enough for a finished game to leave memory.
	aftermath = 65 * time.Second
)

// world is one seed's cluster, clients and evidence.
type world struct {
	t            *testing.T
	seed         uint64
	began        time.Time
	oddsOfMishap int // one in so many, at each step of a call
	log          *zap.Logger
	tasks        sync.WaitGroup
	over         chan struct{}

	store    *storetest.Memory
	bus      storetest.Bus
	machines [machines]atomic.Pointer[process]

	leases    leases
	sightings sync.Map // a set of sighting
	meant     sync.Map // what each OK was for, by input
}

func TestAClusterKeepsItsPromisesThroughAStorm(t *testing.T) {
	for seed := *first; seed < *first+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			cryptotest.SetGlobalRandom(t, seed)
			synctest.Test(t, func(t *testing.T) { simulate(t, seed) })
		})
	}
}

func simulate(t *testing.T, seed uint64) {
	core, logs := observer.New(zap.InfoLevel)
	w := &world{
		t: t, seed: seed, began: time.Now(), oddsOfMishap: []int{100, 400, 2000}[seed%3],
		log: zap.New(core), over: make(chan struct{}), store: &storetest.Memory{},
	}
	w.leases.world, w.leases.holders = w, map[string]*wire{}
	defer w.report(logs)
	defer w.tasks.Wait()
	defer close(w.over)
	for place := range machines {
		w.tasks.Go(func() { w.runMachine(place) })
	}
	w.playGames()
	for w.anyUnsettled() && !w.overdue() { // deserted games end by their own timers
		time.Sleep(5 * time.Second)
	}
	time.Sleep(aftermath)
	w.checkMemory()
	games, events := w.checkGames()
	if games == 0 {
		t.Error("no game was played")
	}
	t.Logf("%d games, %d events", games, events)
}

func (w *world) playGames() {
	var clients sync.WaitGroup
	var runs uint32
	start := func(p *party, roles ...func(*client, *party)) {
		for _, role := range roles {
			runs++
			c := &client{world: w, luck: newLuck(w.seed, uint64(runs)), run: runs}
			clients.Go(func() {
				defer c.hangUp()
				role(c, p)
			})
		}
	}
	online := func(seconds uint32) *pb.Create {
		return &pb.Create{Mode: pb.Mode_MODE_ONLINE, TimeControl: &pb.TimeControl{InitialSeconds: seconds}}
	}
	host, guest, watch := (*client).host, (*client).guest, (*client).watch
	start(&party{game: online(300)}, host, guest, watch)
	start(&party{game: online(20)}, host, guest, watch)
	start(&party{game: &pb.Create{Mode: pb.Mode_MODE_BOT, Bot: bot.Medium.String()}}, host, watch)
	start(&party{game: online(20), leavesAt: storm/4 + newLuck(w.seed, 0).upTo(storm/2)}, host, guest)
	clients.Wait()
}

func (w *world) stormy() bool  { return time.Since(w.began) < storm }
func (w *world) overdue() bool { return time.Since(w.began) > deadline }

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
