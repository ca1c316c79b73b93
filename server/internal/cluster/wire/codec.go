// Package wire is what nodes say to each other. Its types are generated from proto/rollroom/cluster.
package wire

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/store"
)

// Codec sends packets as protobuf.
type Codec struct{}

// Encode implements peer.Codec.
func (Codec) Encode(_ store.Node, p peer.Packet[*Message]) ([]byte, error) {
	return proto.Marshal(&Packet{Sender: uint32(p.From), Line: p.Line, Number: p.Number, Opens: p.Opens, Ends: p.Ends, Messages: p.Messages})
}

// Decode implements peer.Codec.
func (Codec) Decode(encoded []byte) (peer.Packet[*Message], error) {
	var p Packet
	err := proto.Unmarshal(encoded, &p)
	return peer.Packet[*Message]{
		From: store.Node(p.GetSender()), Line: p.GetLine(), Number: p.GetNumber(), Opens: p.GetOpens(), Ends: p.GetEnds(), Messages: p.GetMessages(),
	}, err
}

// Head implements peer.Codec. It steps over the messages.
func (Codec) Head(encoded []byte) (p peer.Packet[*Message], _ error) {
	const senderField, lineField, opensField = 1, 2, 4
	for len(encoded) > 0 {
		field, _, length := protowire.ConsumeField(encoded)
		if length < 0 {
			return p, protowire.ParseError(length)
		}
		switch value := encoded[1:length]; field { // these tags take one byte
		case senderField:
			sender, _ := protowire.ConsumeFixed32(value)
			p.From = store.Node(sender)
		case lineField:
			p.Line, _ = protowire.ConsumeFixed64(value)
		case opensField:
			opens, _ := protowire.ConsumeVarint(value)
			p.Opens = opens != 0
		}
		encoded = encoded[length:]
	}
	return p, nil
}
