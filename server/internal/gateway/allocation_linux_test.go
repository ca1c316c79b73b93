//go:build !race

// The race detector makes pools drop what they hold.

package gateway

import (
	"context"
	"testing"

	"github.com/gobwas/ws"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// keyEcho answers each input with the same frame.
type keyEcho struct {
	Session
	peer  Peer
	frame pb.ServerMessage
	due   chan *pb.ServerMessage
}

func (e *keyEcho) Open(_ context.Context, _ *pb.Hello, peer Peer) (Session, error) {
	e.peer = peer
	return e, nil
}

func (e *keyEcho) Handle(*pb.Input) {
	e.due <- &e.frame
	e.peer.Wake()
}

func (e *keyEcho) Next() *pb.ServerMessage {
	select {
	case frame := <-e.due:
		return frame
	default:
		return nil
	}
}

func (*keyEcho) Close() {}

func TestAKeyAndItsAnswerAllocateNothing(t *testing.T) {
	r := onLoopback(t, Options{})
	r.gateway.host = &keyEcho{due: make(chan *pb.ServerMessage, 1)}
	conn, _, _, err := ws.Dialer{Protocols: []string{binaryProtocol}}.Dial(t.Context(), "ws://"+r.address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	framed := func(message *pb.ClientMessage) []byte {
		payload, _ := proto.Marshal(message)
		return ws.MustCompileFrame(ws.MaskFrame(ws.NewBinaryFrame(payload)))
	}
	key := framed(&pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: &pb.Input{Seq: 1, Kind: &pb.Input_Key{Key: &pb.Key{Button: pb.Button_BUTTON_UP}}}}})
	_, _ = conn.Write(framed(hello))
	answer := make([]byte, 64)
	allocations := testing.AllocsPerRun(1000, func() {
		_, _ = conn.Write(key)
		if _, err := conn.Read(answer); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("a key makes %v allocations", allocations)
	}
}
