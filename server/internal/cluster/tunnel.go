package cluster

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
)

// maxTunnelFrames may wait for a phone before it is too slow.
const maxTunnelFrames = 64

// tunnel is the session of a phone on this node, whose TV is on the callee.
type tunnel struct {
	caller *caller
	number uint64
	peer   gateway.Peer
	frames chan []byte
}

func (c *caller) openTunnel(device string, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	greeting, err := proto.Marshal(hello)
	if err != nil {
		return nil, err
	}
	t := &tunnel{caller: c, number: c.numbers.Add(1), peer: peer, frames: make(chan []byte, maxTunnelFrames)}
	c.phones.put(t.number, t)
	open := &wire.OpenPhone{Device: device, Hello: greeting}
	answer, err := c.ask(context.Background(), &wire.Message{Link: t.number, Kind: &wire.Message_OpenPhone{OpenPhone: open}})
	switch away := answer.GetTurnedAway(); {
	case err != nil:
	case away != nil:
		err = &gateway.Closing{Code: away.GetCode(), Reason: away.GetReason()}
	default:
		err = failure(answer)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *tunnel) Handle(input *pb.Input) { t.Refuse(input, pb.Reason_REASON_UNSPECIFIED) }

func (t *tunnel) Refuse(input *pb.Input, reason pb.Reason) {
	frame, err := proto.Marshal(input)
	if err == nil {
		sent := &wire.PhoneInput{Input: frame, Refused: reason}
		_, err = t.caller.ask(context.Background(), &wire.Message{Link: t.number, Kind: &wire.Message_PhoneInput{PhoneInput: sent}})
	}
	if err != nil {
		t.peer.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "the TV's node is out of reach")
	}
}

// Seed does nothing: the seed is the TV's to give.
func (*tunnel) Seed(*pb.Seed) {}

func (t *tunnel) queue(frame []byte) {
	select {
	case t.frames <- frame:
		t.peer.Wake()
	default:
		t.peer.Close(pb.CloseCode_CLOSE_CODE_TOO_SLOW, "frames are not being read")
	}
}

func (t *tunnel) Next() *pb.ServerMessage {
	select {
	case frame := <-t.frames:
		if next := new(pb.ServerMessage); proto.Unmarshal(frame, next) == nil {
			return next
		}
	default:
	}
	return nil
}

func (t *tunnel) Close() {
	t.caller.phones.take(t.number)
	t.caller.line.Send(&wire.Message{Link: t.number, Kind: &wire.Message_ClosePhone{ClosePhone: &wire.ClosePhone{}}})
}

// farPhone stands for the socket of a phone on the calling node.
type farPhone struct {
	callee *callee
	number uint64

	mu      sync.Mutex
	session gateway.Session // nil until it is open
}

func (c *callee) openPhone(number uint64, request *wire.OpenPhone, answer *wire.Reply) error {
	hello := &pb.Hello{}
	if err := proto.Unmarshal(request.GetHello(), hello); err != nil {
		return err
	}
	ctx, cancel := withPatience()
	defer cancel()
	phone := &farPhone{callee: c, number: number}
	session, err := c.cluster.config.Sessions.OpenPhone(ctx, request.GetDevice(), hello, phone)
	if closing, ok := errors.AsType[*gateway.Closing](err); ok {
		answer.TurnedAway = packClosing(closing.Code, closing.Reason)
	}
	if err != nil {
		return err
	}
	if !c.phones.put(number, session) {
		session.Close()
		return room.ErrInDoubt
	}
	phone.mu.Lock()
	phone.session = session
	phone.mu.Unlock()
	phone.flush()
	return nil
}

func (c *callee) phoneInput(number uint64, request *wire.PhoneInput) error {
	session, ok := c.phones.get(number)
	input := &pb.Input{}
	switch {
	case !ok || proto.Unmarshal(request.GetInput(), input) != nil:
		return room.ErrInDoubt
	case request.GetRefused() != pb.Reason_REASON_UNSPECIFIED:
		session.Refuse(input, request.GetRefused())
	default:
		session.Handle(input)
	}
	return nil
}

func (p *farPhone) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.session != nil {
		next := p.session.Next()
		frame, err := proto.Marshal(next)
		if next == nil || err != nil {
			return
		}
		p.callee.line.Send(&wire.Message{Link: p.number, Kind: &wire.Message_PhoneFrame{PhoneFrame: &wire.PhoneFrame{Frame: frame}}})
	}
}

func (p *farPhone) Wake() { go p.flush() }

func (p *farPhone) Close(code pb.CloseCode, reason string) {
	go func() {
		p.flush()
		p.callee.line.Send(&wire.Message{Link: p.number, Kind: &wire.Message_ClosePhone{ClosePhone: packClosing(code, reason)}})
	}()
}

// packClosing mends a reason that is not UTF-8, which would fail its whole packet.
func packClosing(code pb.CloseCode, reason string) *wire.ClosePhone {
	return &wire.ClosePhone{Code: code, Reason: strings.ToValidUTF8(reason, "?")}
}

func (*farPhone) Address() string    { return "" }
func (*farPhone) BaseURL() string    { return "" }
func (*farPhone) Binary() bool       { return true }
func (*farPhone) Lag() time.Duration { return 0 }
