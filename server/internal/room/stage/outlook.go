package stage

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Outlook is how the game stands. It would help a player, so none is sent it.
type Outlook struct {
	WhiteChance uint32 // in thousandths
	Danger      [2]uint32
}

// addedTo returns a copy of a table that shows the outlook.
func (o *Outlook) addedTo(table *pb.Table) *pb.Table {
	table = proto.CloneOf(table)
	proto.Merge(table, &pb.Table{
		WhiteChance: &o.WhiteChance, White: &pb.Player{KingDanger: o.Danger[0]}, Black: &pb.Player{KingDanger: o.Danger[1]},
	})
	return table
}
