//go:build linux

package chaos

import (
	"context"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const threePawns = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPP"

func TestAClusterOfRelease1UpgradesNodeByNode(t *testing.T) {
	t.Parallel()
	r := start(t, setup{redisURL: storetest.Redis(t), nodes: 3, games: 6, program: buildRelease1(t)})
	r.awaitMoves()
	for i, n := range r.nodes {
		n.signal(syscall.SIGTERM)
		must(t, n.wait())
		n.program = ""
		n.start(&r.log)
		r.awaitPlay()
		r.awaitMoves()
		if i == 0 {
			r.mix(r.nodes[1], n)
		}
	}
	found := r.finish()
	t.Logf("%d games, %d states shown and %d moves were checked against the logs", found.games, found.states, found.moves)
	if log := r.log.String(); strings.Contains(log, "cannot be read") {
		t.Error("a node has sent a packet that another could not read")
	}
}

// mix plays across a node of each release in both directions, and checks the limits that docs/upgrading.md gives.
func (r *rig) mix(old, upgraded *node) {
	t := r.t
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()

	game := r.playAcross(ctx, old, upgraded, old)
	if game.fan.View().GetTable().WhiteChance == nil || game.black.View().GetTable().WhiteChance != nil {
		t.Error("on the new node, an old room's chances must go to the spectator and not to the player")
	}
	game.rematch(ctx, t)

	// The room stays on the old node, where none of its viewers is left to create the rematch.
	game = r.playAcross(ctx, old, upgraded, old)
	game.white.Close()
	game.white = dial(ctx, t, upgraded, game.white.Token())
	must(t, game.white.Watch(ctx, game.black.View().GetTable().GetGame()))
	game.rematch(ctx, t)

	game = r.playAcross(ctx, upgraded, old, old)
	if game.fan.View().GetTable().WhiteChance != nil || game.black.View().GetTable().WhiteChance != nil {
		t.Error("the old node shows the chances of a new room")
	}
	watchOnly := game.fan.View().GetTable().GetCode()
	must(t, dial(ctx, t, upgraded, "").Watch(ctx, watchOnly))
	if dial(ctx, t, old, "").Watch(ctx, watchOnly) == nil {
		t.Error("the old node takes a code that only watches")
	}
	game.rematch(ctx, t)

	match := arrange(ctx, t, upgraded)
	must(t, dial(ctx, t, old, "").Watch(ctx, match.ID))
	if dial(ctx, t, old, "").Join(ctx, match.Black.Code) == nil {
		t.Error("the old node takes the code of one seat")
	}

	pairing := pairPhone(ctx, t, dial(ctx, t, upgraded, ""), upgraded)
	if _, err := dialPhone(ctx, t, old, pairing).read(); websocket.CloseStatus(err) != websocket.StatusCode(pb.CloseCode_CLOSE_CODE_NOT_PAIRED) {
		t.Errorf("the old node answers a phone that was paired on the new one with %v", err)
	}

	// The second seeker would be paired with the first if the releases shared a queue.
	var seekers []*client.Client
	for _, n := range []*node{old, upgraded, old, upgraded} {
		seekers = append(seekers, dial(ctx, t, n, ""))
		choose(ctx, t, seekers[len(seekers)-1], "home.quick", "quick.5+3")
	}
	for _, seeker := range seekers {
		await(ctx, t, "a quick match", seeker, func(view *pb.View) bool { return view.GetTable() != nil })
	}
	for i, seeker := range seekers[:2] {
		if seeker.View().GetTable().GetGame() != seekers[i+2].View().GetTable().GetGame() {
			t.Error("a seeker is not paired with the one on the same release")
		}
	}
}

// viewers are those of one game.
type viewers struct{ white, black, fan *client.Client }

func (v viewers) rematch(ctx context.Context, t *testing.T) {
	first := v.white.View().GetTable().GetGame()
	must(t, v.white.Press(ctx, pb.Button_BUTTON_BACK)) // Black has not rolled, and would abort the game
	choose(ctx, t, v.white, "menu.resign", "confirm.yes", "result.rematch")
	choose(ctx, t, v.black, "offer.accept")
	for _, player := range []*client.Client{v.white, v.black} {
		await(ctx, t, "the rematch", player, func(view *pb.View) bool { return view.GetTable() != nil && view.GetTable().GetGame() != first })
	}
	if v.white.View().GetTable().GetGame() != v.black.View().GetTable().GetGame() {
		t.Error("the two releases have made different rematches")
	}
}

// playAcross starts a game on White's node. Black, a spectator and White's phone,
// which was paired under release 1, are on the far one.
func (r *rig) playAcross(ctx context.Context, home, far, old *node) viewers {
	t := r.t
	before := dial(ctx, t, old, "")
	pairing := pairPhone(ctx, t, before, old)
	before.Close()

	white, black, fan := dial(ctx, t, home, before.Token()), dial(ctx, t, far, ""), dial(ctx, t, far, "")
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: threePawns, Listed: true}))
	game := white.View().GetTable().GetGame()
	must(t, black.Join(ctx, white.View().GetTable().GetCode()))
	must(t, fan.Watch(ctx, game))
	if lease, err := r.store.Holder(ctx, game); err != nil || lease.Node().String() != home.id {
		t.Fatalf("the room is on %v, not %s: %v", lease.Node(), home.id, err)
	}
	allSee := func(what string, condition func(*pb.View) bool) {
		t.Helper()
		for _, viewer := range []*client.Client{white, black, fan} {
			await(ctx, t, what, viewer, condition)
		}
	}
	actions := func(count uint32) func(*pb.View) bool {
		return func(view *pb.View) bool { return view.GetTable().GetActionCount() == count }
	}

	allSee("the game's start", func(view *pb.View) bool { return view.GetTable().GetPhase() == pb.Phase_PHASE_MOVE })
	must(t, white.Press(ctx, pb.Button_BUTTON_LEFT))
	cursor := white.View().GetFocus().GetCursor()
	allSee("White's cursor", func(view *pb.View) bool { return view.GetFocus().GetCursor() == cursor })
	must(t, white.Play(ctx, "e2e4"))
	dialPhone(ctx, t, far, pairing).play(1, "d2", "d4")
	allSee("the phone's move", actions(2))
	if black.Play(ctx, "e7e5") == nil {
		t.Error("Black played out of turn")
	}
	allSee("the audience", func(view *pb.View) bool { return view.GetTable().GetAudience() == 1 })
	return viewers{white, black, fan}
}

func dial(ctx context.Context, t *testing.T, n *node, token string) *client.Client {
	t.Helper()
	c, err := client.Dial(ctx, client.Options{URLs: []string{"http://" + *n.address.Load()}, Token: token})
	must(t, err)
	context.AfterFunc(ctx, c.Close)
	return c
}

func await(ctx context.Context, t *testing.T, what string, c *client.Client, condition func(*pb.View) bool) {
	t.Helper()
	if _, err := c.Await(ctx, condition); err != nil {
		t.Fatalf("waiting for %s: %v\n%v", what, err, c.View())
	}
}
