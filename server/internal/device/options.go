package device

import (
	"slices"
	"strings"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

// maxOptions is a page of rows. Only a very odd piece has more, and then the rows scroll.
const maxOptions = rowsPerPage

// drawOptions asks the question that ends a move's entry.
func (d *Device) drawOptions(screen *pb.Screen) {
	first := d.firstOption()
	screen.FocusedRow = new(uint32(d.focus.Option - 1 - first))
	for _, option := range d.scene.Options[first:min(first+maxOptions, len(d.scene.Options))] {
		title, label := d.wordOption(option)
		screen.Title, screen.Rows = title, append(screen.Rows, &pb.Row{Label: label})
	}
}

func (d *Device) firstOption() int { return max(d.focus.Option-1, 0) / maxOptions * maxOptions }

func (d *Device) wordOption(option string) (title, label *pb.Text) {
	pieces := d.scene.Table.GetBoard().GetPieces()
	at := slices.IndexFunc(pieces, func(p *pb.PieceName) bool { return strings.ToLower(p.GetName()) == option })
	switch promote := say("status.promote", "Promote to…"); {
	case len(pieces) == 0:
		return promote, say("promote."+option, "%s", strings.ToUpper(option[:1])+option[1:])
	case at >= 0:
		return promote, say("promote."+option, "%s", pieces[at].GetName())
	case option == games.ConfirmPass:
		return say("status.confirm_pass", "Pass this turn?"), say("confirm.pass", "Yes, pass")
	case option == games.ConfirmCastling:
		return say("status.confirm_castling", "Castle where you stand?"), say("confirm.castling", "Yes, castle")
	default:
		return say("status.which_move", "Which move?"), say("option.move", "%s", option)
	}
}

// letterOn returns the piece on a square, or 0 if there is no such square.
func letterOn(board *pb.Board, name string) byte {
	square, ok := cursor.ParseSquare(name)
	if !ok {
		return 0
	}
	return board.GetRows()[int(board.GetRanks())-1-int(square.Rank)][square.File]
}
