package stage

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Picture is the table as clients are sent it in English, encoded once for all of them.
type Picture struct {
	// Table is what every viewer may see. Frames take theirs from Scene.TableIn.
	Table *pb.Table
	// Encoded is a View that holds only Table.
	Encoded protoreflect.RawFields
	// Spoken are the words of each of Table's last actions, from which other languages are worded.
	Spoken []text.Text
	// Outlook is for spectators alone. It is nil while there are none.
	Outlook *Outlook
	// Chances is for them too: White's, in percent, at the start and after each turn.
	Chances []byte

	watched protoreflect.RawFields // Encoded with the outlook in it
	shared  *shared
}

// shared is what one viewer makes of a picture, and others reuse.
type shared struct {
	translations translations
	views        sharedViews
}

// Encode encodes Table, once for the players and once for all spectators.
func (p *Picture) Encode() {
	p.Encoded = encodeTable(p.Table)
	p.prepare()
}

// Decode fills Table from Encoded, in a scene that has come from another node.
func (p *Picture) Decode() error {
	view := &pb.View{}
	if err := proto.Unmarshal(p.Encoded, view); err != nil {
		return err
	}
	p.Table = view.GetTable()
	p.prepare()
	return nil
}

// prepare readies the tables that only some viewers are sent. Nobody else may have the picture yet.
func (p *Picture) prepare() {
	p.shared = &shared{}
	if p.Outlook != nil {
		p.Outlook.putIn(p.Table) // for a moment, which is cheaper than a copy
		p.watched = encodeTable(p.Table)
		takeOutlookFrom(p.Table)
	}
}

var tableField = (*pb.View)(nil).ProtoReflect().Descriptor().Fields().ByName("table").Number()

// encodeTable writes the field's head itself, as a View to put it in would be half as large again as the result.
func encodeTable(table *pb.Table) protoreflect.RawFields {
	size := proto.Size(table)
	head := protowire.AppendTag(make([]byte, 0, protowire.SizeTag(tableField)+protowire.SizeBytes(size)), tableField, protowire.BytesType)
	encoded, err := proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(protowire.AppendVarint(head, uint64(size)), table)
	if err != nil {
		panic(err) // only invalid UTF-8 fails, and every text came through protobuf
	}
	return encoded
}
