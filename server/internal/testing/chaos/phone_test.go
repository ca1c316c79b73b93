//go:build linux

package chaos

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/url"
	"slices"
	"testing"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/proto"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// phone is a bare socket, since the Go client cannot greet with a pairing.
type phone struct {
	t    *testing.T
	ctx  context.Context
	conn *websocket.Conn
	seq  uint32
	view *pb.View
}

// choose picks a row on each of several screens. Like a player, it clicks again if a screen was too new to take the click.
func choose(ctx context.Context, t *testing.T, tv *client.Client, ids ...string) {
	t.Helper()
	for len(ids) > 0 {
		id, row := ids[0], 0
		await(ctx, t, "the row "+id, tv, func(view *pb.View) bool {
			row = slices.IndexFunc(view.GetScreen().GetRows(), func(r *pb.Row) bool { return r.GetLabel().GetId() == id })
			return row >= 0
		})
		err := tv.Point(ctx, &pb.Point{Target: &pb.Point_Row{Row: uint32(row)}})
		if refusal, ok := errors.AsType[*client.Refusal](err); ok && refusal.Reason == pb.Reason_REASON_STALE && wait.For(ctx, think) {
			continue
		}
		must(t, err)
		ids = ids[1:]
	}
}

// pairPhone scans the code of a TV that is at home, and returns the pairing that the phone keeps.
func pairPhone(ctx context.Context, t *testing.T, tv *client.Client, through *node) string {
	t.Helper()
	choose(ctx, t, tv, "home.more", "more.settings", "setting.phone")
	await(ctx, t, "a QR code", tv, func(view *pb.View) bool { return view.GetScreen().GetInvitation() != nil })
	link, err := url.Parse(tv.View().GetScreen().GetInvitation().GetUrl())
	must(t, err)
	p := dialPhone(ctx, t, through, link.Query().Get("pair"))
	defer func() { _ = p.conn.CloseNow() }()
	first, err := p.read()
	must(t, err)
	return first.GetWelcome().GetPairing()
}

func dialPhone(ctx context.Context, t *testing.T, n *node, pairing string) *phone {
	t.Helper()
	options := &websocket.DialOptions{Subprotocols: []string{"rollroom.v1"}}
	conn, _, err := websocket.Dial(ctx, "ws://"+*n.address.Load()+"/ws", options) //nolint:bodyclose // Dial closes it
	must(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	p := &phone{t: t, ctx: ctx, conn: conn}
	p.write(&pb.ClientMessage{Kind: &pb.ClientMessage_Hello{Hello: &pb.Hello{Pairing: pairing, Run: rand.Uint32() | 1}}})
	return p
}

func (p *phone) write(message *pb.ClientMessage) {
	p.t.Helper()
	frame, err := proto.Marshal(message)
	must(p.t, err)
	must(p.t, p.conn.Write(p.ctx, websocket.MessageBinary, frame))
}

func (p *phone) read() (*pb.ServerMessage, error) {
	_, frame, err := p.conn.Read(p.ctx)
	if err != nil {
		return nil, err
	}
	message := &pb.ServerMessage{}
	must(p.t, proto.Unmarshal(frame, message))
	if view := message.GetView(); view != nil {
		p.view = view
	}
	return message, nil
}

// play taps the squares of the game's next action, once the phone shows that many actions.
func (p *phone) play(actions uint32, squares ...string) {
	p.t.Helper()
	for p.view.GetTable().GetPhase() != pb.Phase_PHASE_MOVE || p.view.GetTable().GetActionCount() != actions {
		_, err := p.read()
		must(p.t, err)
	}
	for _, square := range squares {
		p.seq++
		p.write(&pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: &pb.Input{
			Seq: p.seq, Screen: p.view.GetScreen().GetId(), Revision: p.view.GetFocus().GetRevision(),
			Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Square{Square: square}}},
		}}})
		for answered := uint32(0); answered < p.seq; {
			message, err := p.read()
			must(p.t, err)
			answered = message.GetAnswered()
		}
	}
}
