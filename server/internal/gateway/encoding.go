package gateway

import (
	"bytes"
	"sync"

	"github.com/gobwas/ws"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

const (
	binaryProtocol = "rollroom.v1"
	jsonProtocol   = "rollroom.v1+json"
)

// encoding is how one subprotocol puts messages in frames.
type encoding struct {
	frameType ws.OpCode
	appendTo  func([]byte, proto.Message) ([]byte, error)
	decode    func([]byte, proto.Message) error
}

var encodings = map[string]*encoding{
	binaryProtocol: {
		frameType: ws.OpBinary,
		appendTo:  proto.MarshalOptions{}.MarshalAppend,
		decode:    proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal,
	},
	jsonProtocol: {
		frameType: ws.OpText,
		appendTo:  protojson.MarshalOptions{}.MarshalAppend,
		decode:    protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal,
	},
}

// buffers are borrowed for one frame, so that an idle socket holds none.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func borrowBuffer() *bytes.Buffer {
	buffer := buffers.Get().(*bytes.Buffer)
	buffer.Reset()
	buffer.Grow(2 * maxFrameBytes)
	return buffer
}
