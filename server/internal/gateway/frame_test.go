package gateway

import (
	"bytes"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestAReusedKeyMessageKeepsNothingOfTheLast(t *testing.T) {
	decode := func(input *pb.Input) *pb.ClientMessage {
		payload, _ := proto.Marshal(&pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: input}})
		return frame{payload: bytes.NewBuffer(payload), binary: true, expected: true}.decodeKey()
	}
	full := &pb.Input{
		Seq: 9, Screen: 9, Revision: &pb.Revision{Position: 9, Epoch: 9, Focus: 9},
		Kind: &pb.Input_Key{Key: &pb.Key{Button: pb.Button_BUTTON_OK, Phase: pb.KeyPhase_KEY_PHASE_UP}},
	}
	bare := &pb.Input{Revision: &pb.Revision{}, Kind: &pb.Input_Key{Key: &pb.Key{Button: pb.Button_BUTTON_UP}}}
	for _, input := range []*pb.Input{full, bare, full} {
		message := decode(input)
		if !proto.Equal(message.GetInput(), input) {
			t.Fatalf("%v was read as %v", input, message)
		}
		keyMessages.Put(message)
	}
	for _, other := range []*pb.Input{{Seq: 1}, {Kind: &pb.Input_Blurred{Blurred: true}}} {
		if message := decode(other); message != nil {
			t.Errorf("%v was read as the key %v", other, message)
		}
	}
}
