package table

import (
	"math"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/rules"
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

// takeOutlook removes the outlook from a table, and returns nil if it had none.
func takeOutlook(table *pb.Table) *Outlook {
	if table == nil || table.WhiteChance == nil {
		return nil
	}
	outlook := &Outlook{WhiteChance: table.GetWhiteChance()}
	table.WhiteChance = nil
	for i, player := range [...]*pb.Player{table.GetWhite(), table.GetBlack()} {
		if player != nil {
			outlook.Danger[i], player.KingDanger = player.GetKingDanger(), 0
		}
	}
	return outlook
}

// judgement is the outlook as a turn began or ended. Judging every action in
// between would take a tenth of a node's time.
type judgement struct {
	Outlook
	of   rules.Game
	turn uint32
}

// outlookForSpectators returns nil while there are none, or nothing to judge.
func (t *Table) outlookForSpectators() *Outlook {
	if t.audience == 0 || !t.underWay() {
		return nil
	}
	switch j := &t.judged; {
	case j.of == t.game || t.Entry != nil && j.turn == t.history.turn:
	case j.of != nil && j.of.NeedsRoll() && j.turn+1 == t.history.turn && !t.history.actedThisTurn:
		j.of, j.turn, j.WhiteChance = t.game, t.history.turn, t.whiteChance() // a roll moves no piece
	default:
		danger := [2]uint32{uint32(t.game.Danger(rules.White)), uint32(t.game.Danger(rules.Black))}
		*j = judgement{Outlook{t.whiteChance(), danger}, t.game, t.history.turn}
	}
	return new(t.judged.Outlook)
}

func (t *Table) whiteChance() uint32 { return uint32(math.Round(1000 * t.game.Chance(rules.White))) }
