//go:build linux

package chaos

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/zap"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/redisstore"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// rig is some nodes on one Redis, and the pairs who play on them.
type rig struct {
	t       *testing.T
	store   store.Store
	log     journal
	nodes   []*node
	pairs   []*pair
	record  record
	stop    context.CancelFunc
	playing sync.WaitGroup
}

type setup struct {
	redisURL     string
	caFile       string
	program      string // as in node
	nodes, games int
}

// start returns once every game is being played. A pair starts on two different nodes.
func start(t *testing.T, s setup) *rig {
	t.Helper()
	r := &rig{t: t, store: openStore(t, s.redisURL)}
	ctx, stop := context.WithCancel(t.Context())
	r.stop = stop
	t.Cleanup(r.close)
	for range s.nodes {
		n := &node{t: t, redisURL: s.redisURL, caFile: s.caFile, program: s.program}
		r.nodes = append(r.nodes, n)
		n.start(&r.log)
	}
	for i := range s.games {
		p := &pair{record: &r.record, timed: i%2 == 0, changed: make(chan struct{}, 1)}
		r.pairs = append(r.pairs, p)
		for seat := range p.players {
			p.players[seat] = r.connect(ctx, p, seat, i+seat)
		}
	}
	for _, p := range r.pairs {
		r.playing.Go(func() {
			if err := p.play(ctx); ctx.Err() == nil {
				t.Errorf("a pair gave up: %v\n%v", err, p)
			}
		})
	}
	r.awaitPlay()
	return r
}

// openStore is the test's own view of Redis. Only the nodes are given the CA.
func openStore(t *testing.T, url string) store.Store {
	if strings.HasPrefix(url, "rediss") {
		url = withOption(url, "skip_verify=true")
	}
	s, err := redisstore.Open(t.Context(), url, zap.NewNop())
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func withOption(url, option string) string {
	if strings.Contains(url, "?") {
		return url + "&" + option
	}
	return url + "?" + option
}

// connect gives a client every node, under names that outlast their ports.
func (r *rig) connect(ctx context.Context, p *pair, seat, first int) *client.Client {
	options := client.Options{Patience: patience}
	byName := map[string]*node{}
	for i := range r.nodes {
		name := fmt.Sprintf("node%d:80", i)
		byName[name] = r.nodes[(first+i)%len(r.nodes)]
		options.URLs = append(options.URLs, "ws://"+name+"/ws")
	}
	options.HTTPClient = &http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, name string) (net.Conn, error) {
			p.on[seat].Store(byName[name])
			return byName[name].dial(ctx)
		},
	}}
	c, err := client.Dial(ctx, options)
	must(r.t, err)
	r.playing.Go(func() {
		defer c.Close()
		p.watch(ctx, c)
	})
	must(r.t, c.Configure(ctx, &pb.Configure{AutoPlay: new(false), AutoRoll: new(false)}))
	return c
}

// awaitPlay waits until, in every game, a key pressed from now on has shown on both screens.
func (r *rig) awaitPlay() {
	r.t.Helper()
	now := time.Now()
	r.awaitAll("every game goes on", func(p *pair) bool { return p.playedSince(now) })
}

// awaitMoves waits until every pair has made another move, which takes a write.
func (r *rig) awaitMoves() {
	r.t.Helper()
	before := map[*pair]int64{}
	for _, p := range r.pairs {
		before[p] = p.moves.Load()
	}
	r.awaitAll("every game has another move", func(p *pair) bool { return p.moves.Load() > before[p] })
}

// awaitPause waits until every room's own node has told a player of a pause.
// A pair that is between two games has no room to pause.
func (r *rig) awaitPause() {
	r.t.Helper()
	r.awaitAll("every game is paused", func(p *pair) bool {
		return p.starting.Load() || slices.ContainsFunc(p.players[:], func(c *client.Client) bool { return c.View().GetTable().GetPaused() })
	})
}

func (r *rig) awaitAll(what string, done func(*pair) bool) {
	r.t.Helper()
	waiting := slices.Clone(r.pairs)
	defer func() {
		for _, p := range waiting[:min(len(waiting), 3)] {
			r.t.Logf("one of %d games that were waited for:\n%v", len(waiting), p)
		}
	}()
	storetest.Eventually(r.t, what, func() bool {
		waiting = slices.DeleteFunc(waiting, done)
		return len(waiting) == 0
	})
}

// finish sees that every game can still be played, ends the play, and fails the test for each loss.
func (r *rig) finish() findings {
	r.t.Helper()
	r.awaitMoves()
	r.stop()
	r.playing.Wait()
	return r.audit(r.store)
}

func (r *rig) audit(s store.Store) findings {
	r.t.Helper()
	found, err := r.record.audit(r.t.Context(), s)
	must(r.t, err)
	for _, loss := range found.losses[:min(len(found.losses), 10)] {
		r.t.Errorf("one of %d losses: %s", len(found.losses), loss.what)
	}
	return found
}

func (r *rig) close() {
	r.stop()
	r.playing.Wait()
	for _, n := range r.nodes {
		if n.process != nil {
			_ = n.wait() // the end of the test's context has killed it
		}
	}
	r.log.close(r.t)
}
