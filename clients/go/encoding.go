package client

import (
	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// encoding is how one subprotocol puts messages in frames.
type encoding struct {
	subprotocol string
	frameType   websocket.MessageType
	marshal     func(proto.Message) ([]byte, error)
	unmarshal   func([]byte, proto.Message) error
}

var (
	binaryEncoding = &encoding{"rollroom.v1", websocket.MessageBinary, proto.Marshal, proto.Unmarshal}
	jsonEncoding   = &encoding{
		"rollroom.v1+json", websocket.MessageText,
		protojson.Marshal, protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal,
	}
)

func (c *Client) encoding() *encoding {
	if c.options.JSON {
		return jsonEncoding
	}
	return binaryEncoding
}
