package simulation

import (
	"cmp"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// client does what an SDK does: it numbers inputs, reconnects to any node, and
// resends the input that was not answered.
type client struct {
	world *world
	luck  *luck
	run   uint32
	tv    *client // that this phone is a remote of

	socket  *socket // nil between connections
	greeted bool    // a view has come on it
	token   string
	player  string // as of the last welcome
	pairing string // a phone's secret
	spurned bool   // a phone whose secret was refused
	renamed bool   // a phone whose new name for its TV was accepted
	view    *pb.View

	answered uint32
	pending  *pb.Input
	refusal  *pb.Refusal // of the last input
}

// send returns whether the input was accepted, once it is answered.
func (c *client) send(input *pb.Input) bool {
	input.Seq, input.Screen, input.Revision = c.answered+1, c.view.GetScreen().GetId(), c.view.GetFocus().GetRevision()
	c.pending, c.refusal = input, nil
	c.transmit()
	c.await(func() bool { return c.answered >= input.GetSeq() })
	c.pending = nil
	return c.answered >= input.GetSeq() && c.refusal == nil
}

func (c *client) transmit() {
	if c.socket != nil && c.pending != nil {
		c.socket.up <- &pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: proto.CloneOf(c.pending)}}
	}
}

// idle takes frames for a while, and returns with a connection.
func (c *client) idle(d time.Duration) {
	for timeout := time.After(d); c.socket != nil && c.receive(timeout); {
		continue
	}
	if c.world.harmful() && c.luck.below(100) == 0 {
		c.hangUp()
	}
	c.await(func() bool { return true })
}

// await tries another node whenever one keeps it waiting.
func (c *client) await(done func() bool) {
	for (!c.greeted || !done()) && !c.spurned && !c.world.overdue() {
		if c.socket == nil {
			c.connect()
		} else if !c.receive(time.After(time.Second + c.luck.upTo(5*time.Second))) {
			c.hangUp()
		}
	}
}

func (c *client) connect() {
	time.Sleep(c.luck.upTo(200 * time.Millisecond))
	hello := &pb.Hello{Token: c.token, Pairing: c.pairing, Run: c.run}
	if c.view != nil {
		hello.Resume = &pb.Resume{Answered: c.answered, ResendThrough: c.pending.GetSeq(), Bookmark: c.view.GetBookmark(), Focus: c.view.GetFocus()}
	}
	if p := c.world.machines[c.luck.below(machines)].Load(); p != nil {
		c.socket = p.dial(hello)
		c.transmit()
	}
}

func (c *client) hangUp() {
	if c.socket != nil {
		close(c.socket.up)
	}
	c.socket, c.greeted = nil, false
}

// receive reports false on a timeout.
func (c *client) receive(timeout <-chan time.Time) bool {
	select {
	case <-timeout:
		return false
	case message, open := <-c.socket.down:
		if open {
			c.take(message)
			return true
		}
	}
	if code := c.socket.closeCode(); c.tv == nil && (code == pb.CloseCode_CLOSE_CODE_TAKEN_OVER || code == pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE) {
		c.world.broken(canFinish, "run %d, its device's only one, was told not to reconnect: %v", c.run, code)
	}
	c.spurned = c.socket.closeCode() == pb.CloseCode_CLOSE_CODE_NOT_PAIRED
	c.hangUp()
	return true
}

func (c *client) take(message *pb.ServerMessage) {
	c.token = cmp.Or(message.GetWelcome().GetToken(), c.token)
	c.player = cmp.Or(message.GetWelcome().GetPlayer(), c.player)
	c.pairing = cmp.Or(message.GetWelcome().GetPairing(), c.pairing)
	c.answered = max(c.answered, message.GetAnswered())
	for _, answer := range message.GetAnswers() {
		c.refusal = answer.GetRefusal()
	}
	if focus := message.GetFocus(); focus != nil {
		c.view.Focus = focus
	}
	if view := message.GetView(); view != nil {
		if was, now := whereabouts(c.view), whereabouts(view); now != was {
			c.world.note("run %d is shown %s", c.run, now)
		}
		c.view, c.greeted = view, true
		if view.GetWantsSeed() && c.tv == nil {
			c.socket.up <- &pb.ClientMessage{Kind: &pb.ClientMessage_Seed{Seed: &pb.Seed{Commitment: view.GetTable().GetCommitment(), Text: "seed"}}}
		}
	}
}

// whereabouts names a view's screen and game, for the story of a failed run.
func whereabouts(view *pb.View) string {
	return strings.TrimSpace(view.GetScreen().GetName() + " " + view.GetTable().GetGame())
}
