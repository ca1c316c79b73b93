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

// echoMessages each hold a heartbeat, for the same reason.
var echoMessages = sync.Pool{New: func() any {
	return &pb.ClientMessage{Kind: &pb.ClientMessage_Heartbeat{Heartbeat: &pb.Heartbeat{}}}
}}

// These start a binary frame that holds an input, or a heartbeat.
const (
	inputTag     = 2<<3 | byte(protowire.BytesType)
	heartbeatTag = 3<<3 | byte(protowire.BytesType)
)

var merging = proto.UnmarshalOptions{DiscardUnknown: true, Merge: true}

func (f frame) startsWith(tag byte) bool {
	return f.expected && f.binary && f.payload.Len() > 0 && f.payload.Bytes()[0] == tag
}

// decodeHeartbeat is decodeKey for a heartbeat, and returns a message from echoMessages.
func (f frame) decodeHeartbeat() *pb.ClientMessage {
	if !f.startsWith(heartbeatTag) {
		return nil
	}
	message := echoMessages.Get().(*pb.ClientMessage)
	message.GetHeartbeat().Reset()
	if merging.Unmarshal(f.payload.Bytes(), message) != nil || message.GetHeartbeat() == nil {
		return nil
	}
	return message
}

// decodeKey is the fast way to decode a binary frame that holds a key. It returns
// a message from keyMessages, or nil for any other frame.
func (f frame) decodeKey() *pb.ClientMessage {
	if !f.startsWith(inputTag) {
		return nil
	}
	message := keyMessages.Get().(*pb.ClientMessage)
	input := message.GetInput()
	input.Seq, input.Screen = 0, 0
	input.GetKey().Reset()
	if input.Revision != nil {
		input.Revision.Reset()
	}
	err := merging.Unmarshal(f.payload.Bytes(), message)
	if err != nil || message.GetInput().GetKey().GetButton() == pb.Button_BUTTON_UNSPECIFIED {
		return nil
	}
	return message
}
