//go:build linux

package chaos

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

var (
	games  = flag.Int("games", 12, "how many games TestChaos plays at once")
	faults = flag.Int("faults", 4, "how many faults it causes")
)

// durable is a Redis that answers a write only once it is on the disk.
var durable = []string{"appendonly yes", "appendfsync always"}

// storm is a rig that suffers one fault after another.
type storm struct {
	*rig
	redis  *storetest.RedisServer
	report report
}

// target is the node that a fault strikes, and the games that depend on it.
type target struct {
	*node
	leases map[string]store.Lease // of its rooms
	seated []*pair                // with a player connected to it
	hosted []*pair                // with only their room on it
}

func TestChaos(t *testing.T) {
	t.Parallel()
	s := &storm{redis: storetest.StartRedis(t, storetest.Guard{}, durable...)}
	s.rig = start(t, setup{redisURL: s.redis.URL, nodes: 3, games: *games})
	s.rest()
	kinds := []func(){s.kill, s.terminate, s.freeze, s.restartRedis}
	for i := range *faults {
		if i%len(kinds) == 0 {
			rand.Shuffle(len(kinds), func(a, b int) { kinds[a], kinds[b] = kinds[b], kinds[a] })
		}
		kinds[i%len(kinds)]()
	}
	s.report.print(t.Output(), s.finish())
}

// aim picks the node of a random game's room, so that no fault is wasted on an idle one.
func (s *storm) aim() target {
	leases := map[*pair]store.Lease{}
	rooms := map[*pair]string{}
	for _, p := range s.pairs {
		lease, err := s.store.Holder(s.t.Context(), p.game())
		must(s.t, err)
		leases[p], rooms[p] = lease, p.game()
	}
	victim := target{leases: map[string]store.Lease{}}
	for _, i := range rand.Perm(len(s.pairs)) {
		if at := slices.IndexFunc(s.nodes, func(n *node) bool { return n.id == leases[s.pairs[i]].Node().String() }); at >= 0 {
			victim.node = s.nodes[at]
			break
		}
	}
	for _, p := range s.pairs {
		held := leases[p].Node().String() == victim.id
		if held && p.players[0].View().GetTable().GetResult() == nil {
			victim.leases[rooms[p]] = leases[p]
		}
		if p.on[0].Load() == victim.node || p.on[1].Load() == victim.node {
			victim.seated = append(victim.seated, p)
		} else if held {
			victim.hosted = append(victim.hosted, p)
		}
	}
	return victim
}

func (s *storm) begin(kind string) {
	s.log.add(fmt.Sprint(time.Now().Format(time.StampMilli), " ", kind))
	s.report.begin(kind)
}

// rest measures what a busy machine adds to every pause.
func (s *storm) rest() {
	s.begin(noFault)
	time.Sleep(membership.Life)
	s.report.measure(noFault, s.pairs)
}

func (s *storm) kill() {
	victim := s.aim()
	s.begin(killed)
	victim.signal(syscall.SIGKILL)
	_ = victim.wait()
	victim.start(&s.log)
	s.awaitPlay()
	s.report.measure(killed, slices.Concat(victim.seated, victim.hosted))
}

func (s *storm) terminate() {
	victim := s.aim()
	s.begin(terminated)
	victim.signal(syscall.SIGTERM)
	must(s.t, victim.wait())
	victim.start(&s.log)
	s.awaitPlay()
	s.report.measure(terminated, slices.Concat(victim.seated, victim.hosted))
}

// freeze stops a node until others hold its rooms, and watches what it then writes to them.
func (s *storm) freeze() {
	victim := s.aim()
	s.begin(frozen)
	victim.signal(syscall.SIGSTOP)
	time.Sleep(membership.Life)
	for game, lease := range victim.leases {
		storetest.Eventually(s.t, game+" is adopted", func() bool {
			holder, err := s.store.Holder(s.t.Context(), game)
			return err == nil && holder.Node() != lease.Node()
		})
	}
	stop := monitor(s.t, s.redis.Address)
	victim.signal(syscall.SIGCONT)
	moves := s.moves()
	victim.awaitReadiness("ready")
	storetest.Eventually(s.t, "some moves are made", func() bool { return s.moves() > moves+3 })
	s.awaitPlay()
	seen := stop()
	if len(seen.stored) == 0 {
		s.t.Error("the monitor has missed every append")
	}
	for game, lease := range victim.leases {
		s.report.staleTried += seen.tried[lease]
		if s.report.staleStored += seen.stored[lease]; seen.stored[lease] > 0 {
			s.t.Errorf("a thawed node has written to %s", game)
		}
	}
	for _, count := range seen.stored {
		s.report.monitored += count
	}
	s.report.measure(frozen, victim.hosted)
	s.report.measure(frozenWithPlayer, victim.seated)
}

func (s *storm) moves() (sum int64) {
	for _, p := range s.pairs {
		sum += p.moves.Load()
	}
	return sum
}

// restartRedis kills it for long enough, every other time, that every node's term ends.
func (s *storm) restartRedis() {
	kind, outage := redisRestarted, time.Duration(0)
	if s.report.count(redisRestarted) > s.report.count(redisAway) {
		kind, outage = redisAway, membership.Life
	}
	s.begin(kind)
	s.redis.Kill()
	time.Sleep(outage)
	s.redis.Revive()
	for _, n := range s.nodes {
		n.awaitReadiness("ready")
	}
	s.awaitPlay()
	s.report.measure(kind, s.pairs)
}
