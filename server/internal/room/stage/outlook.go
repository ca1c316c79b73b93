package stage

import pb "github.com/rollroom/rollroom/proto/rollroom/v1"

// Outlook is how the game stands. It would help a player, so none is sent it.
type Outlook struct {
	WhiteChance uint32 // in thousandths
	Danger      [2]uint32
}

// putIn has a table show the outlook.
func (o *Outlook) putIn(table *pb.Table) {
	table.WhiteChance = &o.WhiteChance
	setDanger(table, o.Danger)
}

func takeOutlookFrom(table *pb.Table) {
	table.WhiteChance = nil
	setDanger(table, [2]uint32{})
}

func setDanger(table *pb.Table, danger [2]uint32) {
	for i, player := range [2]*pb.Player{table.GetWhite(), table.GetBlack()} {
		if player != nil {
			player.KingDanger = danger[i]
		}
	}
}
