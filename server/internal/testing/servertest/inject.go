package servertest

import (
	"testing/synctest"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Inject passes any bytes to the session, as the gateway would a frame. An input
// with no number goes through Send, and a greeting opens a new socket with the
// TV's own token. The TV cannot Resume afterwards.
func (tv *TV) Inject(frame []byte) {
	message := &pb.ClientMessage{}
	err := proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(frame, message)
	switch input := message.GetInput(); {
	case err == nil && message.GetHello() != nil:
		tv.Drop()
		tv.open(tv.server, message.GetHello())
	case !tv.Connected():
	case err != nil:
		tv.socket.session.Refuse(nil, pb.Reason_REASON_MALFORMED)
	case message.GetSeed() != nil:
		tv.socket.session.Seed(message.GetSeed())
	case input.GetSeq() != 0:
		tv.transmit(input)
	case input != nil:
		tv.Send(input)
	}
	synctest.Wait()
}
