package screens

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func init() { ui.Register[Pieces]("pieces", ui.InMenus, "How a game's pieces move.") }

// Pieces shows the guide to the piece whose row has the focus.
type Pieces struct{}

// Page implements ui.Screen.
func (Pieces) Page(c *ui.Context) ui.Page {
	variant := chosenVariant(c)
	rules, err := c.Site.Games.Rules(variant)
	if variant == nil || err != nil {
		return ui.Page{Title: say("variant.gone")}
	}
	p := ui.Page{Title: say("pieces.title")}
	focused := rules.Pieces[0].Letter
	for _, kind := range rules.Pieces {
		p.Add(ui.Row{Key: string(kind.Letter), Label: say("pieces.name", kind.Name)})
		if c.Stack.Top().Row == string(kind.Letter) {
			focused = kind.Letter
		}
	}
	p.Guide = guideTo(c, variant, focused, false)
	return p
}

// guideTo describes the piece with a letter of either case, or returns nil if there is none.
func guideTo(c *ui.Context, variant *stored.Variant, letter byte, flipped bool) *pb.Guide {
	rules, err := c.Site.Games.Rules(variant)
	if err != nil {
		return nil
	}
	for i, kind := range rules.Pieces {
		if black := letter != kind.Letter; !black || letter == kind.Letter+'a'-'A' {
			guide := &pb.Guide{Piece: &pb.PieceName{Letter: string(letter), Name: kind.Name}, About: kind.About, Rows: slices.Clone(kind.Diagram)}
			if outline := c.Site.Games.Outline(variant); outline != nil {
				guide.Piece.Altered, guide.Hops = outline.Board.GetPieces()[i].GetAltered(), outline.Kinds[i].Movement.Hops()
			}
			if black != flipped {
				turnRound(guide)
			}
			return guide
		}
	}
	return nil
}

func turnRound(guide *pb.Guide) {
	rows := guide.GetRows()
	for i, hop := range guide.GetHops() {
		guide.Hops[i] = byte(len(rows)*len(rows)-1) - hop
	}
	slices.Reverse(rows)
	for i, row := range rows {
		cells := []byte(row)
		slices.Reverse(cells)
		rows[i] = string(cells)
	}
}
