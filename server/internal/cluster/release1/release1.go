// Package release1 speaks the CBOR of release 1 to the nodes that still run it.
//
// Its types are frozen copies of that release's, whose fields are known by name
// or by number. Once no cluster has to be upgraded from release 1, delete the
// package and give the exchange a plain wire.Codec.
package release1

import (
	"errors"

	"github.com/fxamacker/cbor/v2"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
)

// These options are valid, so there is no error.
var (
	encoding, _ = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// Codec uses CBOR with nodes of release 1, and Current with all others.
type Codec struct{ Current peer.Codec[*wire.Message] }

// Runs reports whether a node runs release 1, which gives its nodes odd numbers. Later releases take even ones.
func Runs(node store.Node) bool { return node%2 == 1 }

// isCBOR looks for the head of a CBOR map. As a protobuf tag that would be a
// field numbered from 20, and a wire.Packet starts with its sender, field 1.
func isCBOR(encoded []byte) bool { return len(encoded) > 0 && encoded[0]>>5 == 5 }

// Encode implements peer.Codec. It drops what release 1 has no field for.
func (c Codec) Encode(to store.Node, p peer.Packet[*wire.Message]) ([]byte, error) {
	if !Runs(to) {
		return c.Current.Encode(to, p)
	}
	return encoding.Marshal(packet{p.From, p.Line, p.Number, p.Opens, p.Ends, wire.Each(p.Messages, oldMessage)})
}

// Decode implements peer.Codec.
func (c Codec) Decode(encoded []byte) (peer.Packet[*wire.Message], error) {
	if !isCBOR(encoded) {
		return c.Current.Decode(encoded)
	}
	var p packet
	err := decoding.Unmarshal(encoded, &p)
	decoded := peer.Packet[*wire.Message]{
		From: p.From, Line: p.Line, Number: p.Number, Opens: p.Opens, Ends: p.Ends, Messages: wire.Each(p.Messages, message.current),
	}
	for _, m := range decoded.Messages {
		if scene := m.GetShow().GetScene(); scene != nil {
			err = errors.Join(err, modernise(scene))
		}
	}
	return decoded, err
}

// Head implements peer.Codec.
func (c Codec) Head(encoded []byte) (peer.Packet[*wire.Message], error) {
	if !isCBOR(encoded) {
		return c.Current.Head(encoded)
	}
	var head struct {
		From  store.Node `cbor:"1,keyasint"`
		Line  uint64     `cbor:"2,keyasint"`
		Opens bool       `cbor:"4,keyasint"`
	}
	err := decoding.Unmarshal(encoded, &head)
	return peer.Packet[*wire.Message]{From: head.From, Line: head.Line, Opens: head.Opens}, err
}

// modernise fills in the parts of a scene that release 1 has only within its table.
func modernise(scene *wire.Scene) error {
	view := &pb.View{}
	if err := proto.Unmarshal(scene.GetView(), view); err != nil {
		return err
	}
	wordMoves(scene, view.GetTable())
	return liftOutlook(scene, view)
}

// liftOutlook takes the chances out of a scene's table, where release 1 shows them to the players too.
func liftOutlook(scene *wire.Scene, view *pb.View) (err error) {
	table := view.GetTable()
	if table == nil || table.WhiteChance == nil {
		return nil
	}
	scene.Outlook = &wire.Outlook{
		WhiteChance: table.GetWhiteChance(), WhiteDanger: table.GetWhite().GetKingDanger(), BlackDanger: table.GetBlack().GetKingDanger(),
	}
	table.WhiteChance = nil
	for _, player := range []*pb.Player{table.GetWhite(), table.GetBlack()} {
		if player != nil {
			player.KingDanger = 0
		}
	}
	scene.View, err = proto.Marshal(view)
	return err
}
