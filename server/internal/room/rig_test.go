package room

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/room/loader"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// threePawns is the usual start, with three pawn dice already rolled.
const threePawns = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP"

// rig is a hub on a store that can be slowed or broken, under a fake clock.
type rig struct {
	*testing.T
	table.Lobby // only Settle and HeedsStarts are called
	hub         *Hub
	store       *gated
	options     Options

	mu          sync.Mutex
	settleFails bool
	settled     []string
}

// gated is a store whose appends wait while its gate is shut.
type gated struct {
	storetest.Flaky
	gate chan struct{}
}

func (g *gated) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	if g.gate != nil {
		<-g.gate
	}
	return g.Flaky.Append(ctx, room, lease, position, entries, keep)
}

func inBubble(t *testing.T, options Options, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, store: &gated{}, options: options}
		r.store.Store = &storetest.Memory{}
		r.start()
		defer func() { r.hub.Close() }()
		test(r)
	})
}

func (r *rig) start() {
	nodes, err := membership.Join(r.Context(), r.store, false)
	r.must(err)
	r.hub = NewHub(r.store, nodes, loader.New(nil, r, nil, 0), zap.NewNop(), r.options)
	r.hub.Start()
}

func (r *rig) tryVisit(id, player string) error {
	_, err := r.hub.Visit(r.Context(), id, player, stage.Presence{}, &eye{})
	return err
}

func (r *rig) restart() {
	r.hub.Close()
	r.start()
}

func (*rig) HeedsStarts() bool { return false }

func (r *rig) Settle(_ context.Context, game stage.Summary) (*stored.Settled, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.settleFails {
		return nil, errors.New("not now")
	}
	r.settled = append(r.settled, game.ID)
	return &stored.Settled{}, nil
}

func (r *rig) failSettling(fails bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.settleFails = fails
}

func (r *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) wantRefusal(err error, want pb.Reason) {
	r.Helper()
	if refusal, _ := text.RefusalOf(err); err == nil || refusal.GetReason() != want {
		r.Fatalf("the answer is %v, want %v", err, want)
	}
}

// online is a game between the players "white" and "black".
func online(control *pb.TimeControl) stage.Draft {
	return stage.Draft{
		Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE, Position: threePawns, TimeControl: control},
		White: &stored.Occupant{Device: "white"},
		Black: &stored.Occupant{Device: "black"},
	}
}

func (r *rig) create(id string, draft stage.Draft) error {
	return r.hub.Create(r.Context(), id, table.Opening(draft, make([]byte, 32), "", time.Now()))
}

func (r *rig) storedActions() (actions []string) {
	entries, err := r.store.Store.Read(r.Context(), "game")
	r.must(err)
	events, err := Decode(entries)
	r.must(err)
	for _, event := range events {
		if acted := event.GetActed(); acted != nil {
			actions = append(actions, acted.GetAction())
		}
	}
	return actions
}

// eye is a viewer that keeps what it was last shown.
type eye struct {
	*Local
	mu      sync.Mutex
	scene   *stage.Scene
	focus   stage.Focus
	evicted bool
	panics  int // how many more times Show does
}

func (r *rig) visit(id, player string) *eye {
	r.Helper()
	e := &eye{}
	var err error
	e.Local, err = r.hub.Visit(r.Context(), id, player, stage.Presence{Attentive: true}, e)
	r.must(err)
	return e
}

func (e *eye) Show(scene *stage.Scene, focus stage.Focus) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.panics > 0 {
		e.panics--
		panic("a planted bug")
	}
	e.scene, e.focus = scene, focus
}

func (e *eye) Evicted() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.evicted = true
}

func (e *eye) sees() (*stage.Scene, stage.Focus) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.scene, e.focus
}

func (e *eye) table() *pb.Table {
	scene, _ := e.sees()
	return scene.Table
}

func (e *eye) cursor() string {
	_, focus := e.sees()
	return focus.Cursor
}

// do gives a command that quotes what the eye sees.
func (e *eye) do(command stage.Command) error {
	scene, focus := e.sees()
	command.Seen = scene.Stamp.Revision
	command.Seen.Focus = focus.Count
	return e.Do(command)
}

func (e *eye) play(action string) error { return e.do(stage.Command{Verb: stage.Play, Text: action}) }
