package seeks

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

var (
	blitz = Wishes{Control: &pb.TimeControl{InitialSeconds: 300, IncrementSeconds: 3}}
	rapid = Wishes{Control: &pb.TimeControl{InitialSeconds: 600, IncrementSeconds: 10}}
	busy  = Wishes{Control: blitz.Control, Busy: true}
)

// deadNode is the only one that is not alive.
const deadNode = 99

type members store.Node

func (m members) Self() store.Node                                    { return store.Node(m) }
func (m members) Living() []store.Node                                { return []store.Node{m.Self()} }
func (m members) Alive(_ context.Context, n store.Node) (bool, error) { return n == m.Self(), nil }

// drafts keeps the games that have been begun.
type drafts struct {
	mu      sync.Mutex
	games   map[string]stage.Draft
	refusal error
}

func (d *drafts) Begin(_ context.Context, id string, draft stage.Draft) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.refusal == nil {
		d.games[id] = draft
	}
	return d.refusal
}

func (d *drafts) Exists(_ context.Context, id string) (bool, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, exists := d.games[id]
	return exists, nil
}

// rig is a queue on one node at a time, under a fake clock.
type rig struct {
	*testing.T
	drafts
	queue *Queue
	flaky *storetest.Flaky
	fuse  *storetest.Fuse
	node  members
}

func inQueue(t *testing.T, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, drafts: drafts{games: map[string]stage.Draft{}}, flaky: &storetest.Flaky{Store: &storetest.Memory{}}}
		r.fuse = &storetest.Fuse{Store: r.flaky}
		r.start()
		defer r.stop()
		test(r)
	})
}

func (r *rig) start() {
	r.node++
	jobs := coordinator.New(coordinator.Config{Store: r.fuse, Members: r.node, Log: zap.NewNop()})
	players := player.NewBook(r.fuse, func(context.Context, string) {})
	r.queue = New(Config{Store: r.fuse, Games: &r.drafts, Players: players, Members: r.node, Jobs: jobs})
}

func (r *rig) stop() {
	r.queue.Jobs.Close()
	r.queue.Close()
}

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

type seeker struct {
	*Seek
	r      *rig
	id     string
	rating float64
	wishes Wishes
}

// player returns one who has a profile, and is not seeking yet.
func (r *rig) player() *seeker {
	token, _, err := player.NewDevices(r.queue.Players).Register(r.Context())
	must(r, err)
	return &seeker{r: r, id: player.DeviceID(token), rating: 1500}
}

func (r *rig) seek(wishes Wishes) *seeker { return r.player().seek(wishes) }

func (s *seeker) seek(wishes Wishes) *seeker {
	s.Seek, s.wishes = s.r.queue.Seek(), wishes
	s.state()
	s.r.wait(time.Millisecond)
	return s
}

func (s *seeker) profile() *stored.Profile {
	profile, err := s.r.queue.Players.Get(s.r.Context(), s.id)
	must(s.r, err)
	return profile
}

func (s *seeker) check() (State, error) {
	return s.Check(s.r.Context(), &stored.Occupant{Device: s.id, Rating: &stored.Rating{Value: s.rating}}, s.profile(), s.wishes)
}

func (s *seeker) state() State {
	synctest.Wait()
	state, err := s.check()
	must(s.r, err)
	return state
}

func (s *seeker) accept()  { must(s.r, s.Accept(s.r.Context(), s.state().Proposal.ID)) }
func (s *seeker) decline() { must(s.r, s.Decline(s.r.Context(), s.state().Proposal.ID)) }

// paired checks that two have the same game, ends their searches and returns it.
func (r *rig) paired(a, b *seeker) stage.Summary {
	r.Helper()
	game := a.state().Game
	if game == "" || game != b.state().Game {
		r.Fatalf("not paired: %+v and %+v", a.state(), b.state())
	}
	a.Leave(r.Context())
	b.Leave(r.Context())
	return stage.Summary{ID: game, Draft: r.games[game]}
}

func (r *rig) waiting(seekers ...*seeker) {
	r.Helper()
	for _, s := range seekers {
		if state := s.state(); state.Game != "" || state.Proposal != nil {
			r.Fatalf("not waiting: %+v", state)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
