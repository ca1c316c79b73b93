package gateway

import (
	"bytes"
	"sync"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// frame is a client's message as it came.
type frame struct {
	payload  *bytes.Buffer
	binary   bool
	expected bool // it is of the type that the subprotocol uses
}

// decode returns nil for a frame that cannot be read.
func (f frame) decode(e *encoding) *pb.ClientMessage {
	message := new(pb.ClientMessage)
	if !f.expected || e.decode(f.payload.Bytes(), message) != nil {
		return nil
	}
	return message
}

// keyMessages each hold a key. Decoding into one saves six allocations.
var keyMessages = sync.Pool{New: func() any {
	return &pb.ClientMessage{Kind: &pb.ClientMessage_Input{Input: &pb.Input{Kind: &pb.Input_Key{Key: &pb.Key{}}}}}
}}

// inputTag starts a binary frame that holds an input.
const inputTag = 2<<3 | byte(protowire.BytesType)

// decodeKey is the fast way to decode a binary frame that holds a key. It returns
// a message from keyMessages, or nil for any other frame.
func (f frame) decodeKey() *pb.ClientMessage {
	payload := f.payload.Bytes()
	if !f.expected || !f.binary || len(payload) == 0 || payload[0] != inputTag {
		return nil
	}
	message := keyMessages.Get().(*pb.ClientMessage)
	input := message.GetInput()
	input.Seq, input.Screen = 0, 0
	input.GetKey().Reset()
	if input.Revision != nil {
		input.Revision.Reset()
	}
	err := proto.UnmarshalOptions{DiscardUnknown: true, Merge: true}.Unmarshal(payload, message)
	if err != nil || message.GetInput().GetKey().GetButton() == pb.Button_BUTTON_UNSPECIFIED {
		return nil
	}
	return message
}
